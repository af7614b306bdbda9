package dev.tagyard.console;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The machine's own Chromium, headless and in New York's time zone. Nothing is downloaded. */
record Chromium(ChromeDriverService service, RemoteWebDriver driver) implements AutoCloseable {
  static Chromium start() {
    ChromeOptions options = options();
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(program("CHROMEDRIVER", "chromedriver"))
            .withEnvironment(Map.of("TZ", "America/New_York"))
            .usingAnyFreePort()
            .build();
    try {
      service.start();
      return new Chromium(service, new RemoteWebDriver(service.getUrl(), options, false));
    } catch (IOException | RuntimeException e) {
      service.stop();
      throw new IllegalStateException("Chromium did not start", e);
    }
  }

  @Override
  public void close() {
    try (service) {
      driver.quit();
    }
  }

  private static ChromeOptions options() {
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    var options = new ChromeOptions().setBinary(program("CHROMIUM", "chromium"));
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    options.addArguments(
        "--headless",
        "--window-size=1280,1000",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Its sandbox refuses root.
    }
    return options;
  }

  private static File program(String variable, String name) {
    String given = System.getenv(variable);
    Stream<File> candidates =
        given != null
            ? Stream.of(new File(given))
            : Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, name));
    return candidates
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "cannot find %s; install it (on Debian: chromium and chromium-driver), or give its path in %s"
                        .formatted(name, variable)));
  }
}
