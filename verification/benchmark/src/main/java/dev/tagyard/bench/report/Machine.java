package dev.tagyard.bench.report;

import com.sun.management.OperatingSystemMXBean;
import dev.tagyard.bench.load.Timings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The hardware and software under a run. */
public final class Machine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Machine() {}

  public static Map<String, String> describe() throws IOException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("date", LocalDate.now(ZoneOffset.UTC).toString());
    facts.put("Tagyard", "revision " + System.getProperty("tagyard.revision", "unknown"));
    facts.put("processor", system.getAvailableProcessors() + " cores of " + processor());
    facts.put("memory", Figures.number(system.getTotalMemorySize() / (double) (1 << 30)) + " GiB");
    facts.put("system", system.getName() + " " + system.getVersion());
    facts.put("load average at the start", Figures.number(system.getSystemLoadAverage()));
    facts.put("disk", "4 KiB written and synced in " + Figures.number(syncMillis()) + " ms (p50)");
    facts.put("Java", System.getProperty("java.vm.name") + " " + Runtime.version());
    return facts;
  }

  private static String processor() throws IOException {
    List<String> lines = Files.exists(CPU_INFO) ? Files.readAllLines(CPU_INFO) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }

  /** Every durable write waits for this, so it explains much of the difference between machines. */
  private static double syncMillis() throws IOException {
    Path file = Files.createTempFile("tagyard-sync", "");
    try (var channel =
        FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
      var timings = new Timings();
      for (int i = 0; i < 200; i++) {
        long start = System.nanoTime();
        channel.write(ByteBuffer.allocate(4096), 0);
        channel.force(false);
        timings.add(System.nanoTime() - start);
      }
      return timings.p50();
    }
  }
}
