package dev.tagyard.app.access;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.api.json.Json;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.config.FileWatcher;
import dev.tagyard.app.config.LogSettings;
import dev.tagyard.app.monitor.AsyncLogHandler;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.wiring.App;
import dev.tagyard.contract.engine.TestClock;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
  private static final Duration PATIENCE = Duration.ofSeconds(50);
  private static final String ANN = Keys.entry("ann", "admin", "acme");
  private static final String BOB = Keys.entry("bob", "admin", "acme");

  @TempDir Path folder;
  @AutoClose App app;

  private final TestClock clock = new TestClock();
  private final StringWriter log = new StringWriter();

  @AutoClose
  final AsyncLogHandler logs =
      AsyncLogHandler.install(
          new LogSettings(LogSettings.Format.TEXT, LogSettings.Threshold.INFO, false),
          new PrintWriter(log));

  @Test
  void keysFollowAKubernetesVolumeAndARemovedKeyLosesItsStream() throws IOException {
    mount("first", keys(ANN, BOB));
    Files.createSymbolicLink(folder.resolve("tagyard.yaml"), Path.of("..data/tagyard.yaml"));
    Api api = start();
    var annsStream =
        CompletableFuture.supplyAsync(() -> Keys.as("ann", api).get("events/stream").status());
    var bobsPoll =
        CompletableFuture.supplyAsync(
            () -> Keys.as("bob", api).get("events?wait=PT60S").each("/type"),
            task -> new Thread(task).start());
    await()
        .atMost(PATIENCE)
        .until(() -> Keys.as("bob", api).get("/metrics").body().contains("streams_active 2"));

    mount("second", keys(BOB, Keys.entry("eve", "tagger", "acme")));

    assertThat(annsStream).succeedsWithin(PATIENCE).isEqualTo(200);
    Keys.as("ann", api).get("/v1/me").refused(401, "unauthenticated");
    Keys.as("eve", api).apply("doc/1", "a");
    assertThat(bobsPoll.join()).contains("tag.created");
  }

  @Test
  void aBadEditKeepsTheLastGoodKeysAndSaysSo() throws IOException {
    write("tagyard.yaml", keys(ANN));
    Api api = start();
    Api ann = Keys.as("ann", api);

    for (List<String> edit :
        List.of(
            List.of(keys(BOB) + "\n\tport: 1", "line 2"),
            List.of(keys(BOB.replace("admin", "owner")), "role cannot be 'owner'"),
            List.of("auth: {}", "no key and no jwt"),
            List.of("", "only a restart"))) {
      write("tagyard.yaml", edit.get(0));
      assertRefused("auth.keys", edit.get(1));
      assertThat(ann.get("/metrics").expect(200).body()).contains("tagyard_reload_failures 1");
      api.get("/v1/me").expect(401);
      Keys.as("bob", api).get("/v1/me").expect(401);
    }
    Files.delete(folder.resolve("tagyard.yaml"));
    assertRefused("auth.keys", "no such file");

    write("tagyard.yaml", keys(ANN.replace("admin", "reader")));
    reload();
    ann.get("/v1/me").has("{role: 'reader'}");
    assertThat(ann.get("/metrics").body()).contains("tagyard_reload_failures 0");
  }

  @Test
  void authThatIsAddedToAnOpenServerIsReportedAsNotInUse() throws IOException {
    write("tagyard.yaml", "");
    start();

    write("tagyard.yaml", keys(ANN));

    assertRefused("auth.keys", "only a restart");
  }

  @Test
  void anIssuerThatIsRemovedIsReportedAsStillTrustedAndTheKeysChangeEvenSo() throws IOException {
    String jwt = "{issuer: id, audience: tagyard, jwksUrl: 'http://127.0.0.1:1/keys'}";
    write("tagyard.yaml", "auth: {keys: [%s], jwt: %s}".formatted(ANN, jwt));
    Api api = start();
    reload();

    write("tagyard.yaml", keys(BOB));
    reload();

    Keys.as("bob", api).get("/v1/me").expect(200);
    assertLogged("reloaded auth.keys");
    assertThat(log.toString()).containsOnlyOnce("auth.jwt has changed");
  }

  @Test
  void aCheckedFailureOfOneReloadDoesNotEndTheWatching() throws IOException {
    try (var watcher = new FileWatcher()) {
      watcher.watch(
          "tls",
          List.of(write("cert.pem", "")),
          () -> Future.failedFuture(new IOException("no context")).await());

      watcher.poll();

      assertThat(watcher.failures()).isOne();
    }
  }

  @Test
  void aRenewedCertificateIsServedOnceItsKeyMatchesUnlessItHasExpired() throws Exception {
    SelfSigned old = SelfSigned.create(folder, 1);
    SelfSigned renewed = SelfSigned.create(folder, 90);
    clock.set(Instant.now());
    write(
        "tagyard.yaml",
        "tls: {certificate: '%s', key: '%s'}"
            .formatted(write("cert.pem", old.certificate()), write("key.pem", old.key())));
    URI me = start().server().resolve("/v1/me");
    assertThat(me).hasScheme("https");

    write("cert.pem", renewed.certificate());
    assertRefused("tls", "tls.key is not the key of");
    write("key.pem", "not a key");
    assertRefused("tls", "must be a PEM certificate");
    assertThat(old.get(me)).contains("anonymous");
    try (App second = App.of(configuration(), clock)) {
      assertThatThrownBy(() -> second.server().start()).hasMessageContaining("tls.key");
    }

    write("key.pem", renewed.key());
    reload();
    clock.advance(Duration.ofDays(2));
    write("cert.pem", old.certificate());
    write("key.pem", old.key());
    assertRefused("tls", "expired");
    // Connections go to each core's server in turn.
    for (int i = 0; i < 3; i++) {
      assertThat(renewed.get(me)).contains("anonymous");
    }
  }

  private Api start() {
    app = App.of(configuration(), clock);
    return new Api(app.server().start(), "acme", Map.of());
  }

  private Configuration configuration() {
    return Configuration.load(
        folder.resolve("tagyard.yaml"),
        Json.newObject().put("port", 0).put("store", "sqlite::memory:"));
  }

  private void reload() {
    app.watcher().poll();
    app.watcher().poll();
  }

  private void assertRefused(String setting, String cause) {
    reload();
    assertLogged("ERROR cannot reload " + setting + ", so the last good.*" + cause);
  }

  private void assertLogged(String pattern) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(log.toString()).containsPattern(pattern));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Updates the volume as the kubelet does: a new folder, and then a new link to it. */
  private void mount(String version, String yaml) throws IOException {
    Files.createDirectory(folder.resolve(version));
    write(version + "/tagyard.yaml", yaml);
    Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), Path.of(version));
    Files.move(link, folder.resolve("..data"), ATOMIC_MOVE);
  }

  private static String keys(String... entries) {
    return "auth: {keys: [" + String.join(", ", entries) + "]}";
  }
}
