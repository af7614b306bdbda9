package com.example.hosts;

import dev.tagyard.contract.server.LocalProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A running example, in a process of its own. */
record Service(LocalProcess process) implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static Service start(Host host, List<String> properties) {
    LocalProcess process = LocalProcess.reserve(host.name());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.add("-D" + host.port(process.port()));
    properties.forEach(property -> command.add("-D" + property));
    command.addAll(List.of("-jar", host.jar().toString()));
    process.start(command, process::acceptsConnections);
    return new Service(process);
  }

  /** The status and the body, as in {@code 200 ["won"]}. */
  String call(String method, String path, String json) throws IOException, InterruptedException {
    HttpResponse<String> reply =
        HTTP.send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + process.port() + path))
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(json))
                .build(),
            BodyHandlers.ofString());
    return reply.statusCode() + " " + reply.body();
  }

  String get(String path) throws IOException, InterruptedException {
    return call("GET", path, "");
  }

  /** Stops it as a supervisor would, and returns all that it logged. */
  String stop() throws IOException {
    process.stop();
    return Files.readString(process.log());
  }

  @Override
  public void close() {
    process.close();
  }
}
