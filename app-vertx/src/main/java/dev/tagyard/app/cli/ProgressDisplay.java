package dev.tagyard.app.cli;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.Progress;
import java.io.IOException;
import java.io.InputStream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.commons.io.input.BoundedInputStream;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, if that is a terminal. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final int KIB = 1024;
  private static final int REDRAW_MILLIS = 250;

  private final String task;
  private final boolean shown = isTerminal();
  private @Nullable ProgressBar bar;

  ProgressDisplay(String task) {
    this.task = task;
  }

  /** Shows the progress of reading a file, whose size is 0 if unknown. */
  InputStream follow(InputStream file, long size) throws IOException {
    if (!shown) {
      return file;
    }
    ProgressBar bytes =
        start(task).setInitialMax(size > 0 ? size : -1).setUnit(" KiB", KIB).build();
    bar = bytes;
    return BoundedInputStream.builder()
        .setInputStream(file)
        .setAfterRead(count -> bytes.stepBy(Math.max(0, count)))
        .get();
  }

  @Override
  public void advanced(TenantId tenant, int records) {
    if (shown && records > 0) {
      if (bar == null) {
        bar = start(task + " " + tenant).setInitialMax(-1).setUnit(" read", 1).build();
      }
      bar.stepBy(records);
    }
  }

  /** Clears the bar so that a line can be printed. Further progress starts a new one. */
  void clear() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  @Override
  public void close() {
    clear();
  }

  private static ProgressBarBuilder start(String name) {
    return new ProgressBarBuilder()
        .setTaskName(name)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(REDRAW_MILLIS)
        .setConsumer(new ConsoleProgressBarConsumer(System.err))
        .clearDisplayOnFinish();
  }

  private static boolean isTerminal() {
    try {
      return TerminalProvider.load("exec").isSystemStream(SystemStream.Error);
    } catch (IOException e) {
      return false;
    }
  }
}
