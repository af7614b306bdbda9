package dev.tagyard.bench.rig;

import com.sun.management.UnixOperatingSystemMXBean;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.ThreadMXBean;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** What a node's JVM holds, read through its local management agent. */
public final class Vitals implements AutoCloseable {
  private static final double MB = 1 << 20;

  private final JMXConnector connector;

  @SuppressWarnings("BanJNDI") // The address is that of a process that the benchmark started.
  Vitals(long pid) {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
      try {
        connector = JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()));
      } finally {
        jvm.detach();
      }
    } catch (IOException | AttachNotSupportedException e) {
      throw new IllegalStateException("cannot attach to the node", e);
    }
  }

  /** Forces a full collection. */
  public static long liveBytes(MemoryMXBean memory) {
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  /** Forces a full collection. */
  public double liveHeapMb() {
    return liveBytes(bean(MemoryMXBean.class)) / MB;
  }

  public int threads() {
    return bean(ThreadMXBean.class).getThreadCount();
  }

  /** Connections of every kind, and files. */
  public long openDescriptors() {
    return bean(UnixOperatingSystemMXBean.class).getOpenFileDescriptorCount();
  }

  @Override
  public void close() {
    try {
      connector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T extends PlatformManagedObject> T bean(Class<T> type) {
    try {
      return ManagementFactory.getPlatformMXBean(connector.getMBeanServerConnection(), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
