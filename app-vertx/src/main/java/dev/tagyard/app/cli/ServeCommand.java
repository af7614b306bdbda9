package dev.tagyard.app.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.demo.Demo;
import dev.tagyard.app.demo.DemoClock;
import dev.tagyard.app.monitor.AsyncLogHandler;
import dev.tagyard.app.wiring.App;
import dev.tagyard.domain.Code;
import java.net.URI;
import java.time.Clock;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = "Serves the REST API and the console until it is stopped.",
    sortOptions = false)
final class ServeCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Mixin private final StoreOptions options = new StoreOptions();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on: 127.0.0.1 by default. Also TAGYARD_HOST.")
  private @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "8080 by default; 0 takes a free one. Also TAGYARD_PORT.")
  private @Nullable Integer port;

  @Option(
      names = "--no-auth",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "true|false",
      description = "Listen beyond loopback although everyone is admin. Also TAGYARD_NO_AUTH.")
  private @Nullable Boolean noAuth;

  @Option(
      names = "--demo",
      description = "Serve a generated dealership from memory, and touch no configured store.")
  private boolean demo;

  /** Serves until the process is told to stop, or this thread is interrupted. */
  @Override
  public void run() {
    ObjectNode flags = Json.newObject().put("host", host).put("port", port).put("noAuth", noAuth);
    if (demo) {
      if (command().getParseResult().hasMatchedOption("--store")) {
        throw Code.INVALID_REQUEST.refusal("--demo keeps its data in memory; leave out --store");
      }
      flags.put("store", Demo.STORE);
    }
    Configuration configuration = options.configuration(flags);
    var demoClock = new DemoClock();
    try (AsyncLogHandler logs = AsyncLogHandler.install(configuration.log(), command().getErr());
        App app = App.of(configuration, demo ? demoClock : Clock.systemUTC())) {
      Runnable stop =
          () -> {
            app.close();
            logs.close();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(stop, "tagyard-stop"));
      URI url = app.server().start();
      try (Demo unused = demo ? Demo.start(app.tagyard(), demoClock::advance) : null) {
        command().getOut().printf("Tagyard is listening on %s%n", url).flush();
        new CountDownLatch(1).await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private CommandLine command() {
    return requireNonNull(spec).commandLine();
  }
}
