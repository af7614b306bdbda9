package dev.tagyard.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.sqlite.SqliteStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class FileCommandsTest {
  @TempDir Path folder;

  private record Run(int exit, String out, String err) {
    Run expect(int wanted) {
      assertThat(exit).as(out + err).isEqualTo(wanted);
      return this;
    }
  }

  private static Run run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exit =
        Main.commandLine(Map.of())
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new Run(exit, out.toString(), err.toString());
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String sqlite(String name) {
    return "sqlite:" + path(name + ".db");
  }

  private String file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  private String export(String store, String tenant) throws IOException {
    run("export", "--store", store, "--tenant", tenant, "--output", path("out")).expect(0);
    return Files.readString(folder.resolve("out"));
  }

  /** A store with the tenant acme, whose starts and ends have passed since it was last served. */
  private String filled(String name) {
    Clock past = Clock.fixed(Instant.now().minus(Duration.ofDays(9)), ZoneOffset.UTC);
    try (var node = Tagyard.on(SqliteStore.open(sqlite(name))).clock(past).build()) {
      Archives.fill(node, "acme");
    }
    return sqlite(name);
  }

  @Test
  void aTenantColumnSortsRowsAndRejectsCanBeMendedAndImported() throws IOException {
    String rows =
        file("rows.csv", "Tenant;Entity ID;Tag\nacme;1;hot\nglobex;1;cold\nAcme!;2;warm\n");
    String store = sqlite("a");

    Run first =
        run("import", rows, "--store", store, "--type", "deal", "--rejects", path("bad")).expect(1);

    assertThat(Api.json(first.out()).required("applied").asInt()).isEqualTo(2);
    assertThat(first.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("To undo this import, run for each tenant"),
            line ->
                assertThat(line)
                    .startsWith("tagyard: 1 of 3 rows were rejected; the first is on line 4"));
    String mended =
        file("mended.csv", Files.readString(folder.resolve("bad")).replace("Acme!", "acme"));
    run("import", mended, "--store", store, "--type", "deal").expect(0);
    assertThat(export(store, "acme")).contains("hot", "warm").doesNotContain("cold");
    assertThat(export(store, "globex")).contains("cold").doesNotContain("hot");
  }

  @Test
  void anImportSaysHowToUndoItInOneTenant() throws IOException {
    String rows =
        file("rows.csv", "tenant,entity_type,entity_id,tag\nacme,deal,1,a\nglobex,deal,1,a\n");
    String store = "--store=" + sqlite("a");
    Run imported = run("import", rows, store).expect(0);
    String job = Api.json(imported.out()).required("job").asText();
    assertThat(imported.err().strip()).endsWith("tagyard undo --tenant NAME --job " + job);

    Run preview = run("undo", store, "--tenant=globex", "--job", job, "--dry-run").expect(0);
    Run undone = run("undo", store, "--tenant=acme", "--job", job).expect(0);

    assertThat(Api.json(preview.out()).required("matched").asInt()).isEqualTo(1);
    assertThat(Api.json(undone.out()).required("changed").asInt()).isEqualTo(1);
    assertThat(export(sqlite("a"), "acme")).doesNotContain("\"record\":\"tagging\"");
    assertThat(export(sqlite("a"), "globex")).contains("\"record\":\"tagging\"");
    assertThat(run("undo", store, "--tenant=acme", "--actor=ann").expect(1).err())
        .contains("actor and from");
  }

  @Test
  void aGzippedFileIsImportedAndAPartOfItExported() throws IOException {
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("rows.gz")))) {
      gzip.write(
          "entity_type\tentity_id\ttag\ndeal\t1\t<a><b>\ndeal\t2\t<b>\ncar\t3\t<a>\n"
              .getBytes(StandardCharsets.UTF_8));
    }
    String store = "--store=" + sqlite("a");
    String output = "--output=" + path("out");

    run("import", path("rows.gz"), store, "--tenant=acme", "--split=list", "--separator=tab")
        .expect(0);
    run("export", store, "--tenant=acme", output, "--format=csv", "--q=a", "--type=deal", "--bom")
        .expect(0);

    assertThat(Files.readString(folder.resolve("out")))
        .startsWith("\uFEFF")
        .hasLineCount(3)
        .contains("deal,1,a,", "deal,1,b,");
    assertThat(run("export", store, "--tenant=acme", output, "--q=a").expect(1).err())
        .contains("format csv");
  }

  @Test
  void aMistakeIsOneLineAndLosesNoFile() throws IOException {
    String rows = file("rows.csv", "entity_type,entity_id,tag\ndeal,1,hot\n");
    String store = sqlite("a");

    assertThat(run("import", path("none"), "--store", store).expect(1).err())
        .contains("does not exist");
    assertThat(run("import", rows, "--store", store).expect(1).err())
        .contains("give the option tenant");
    assertThat(run("import", rows, "--store", store, "--rejects", rows).expect(1).err())
        .contains("overwrite");
    run("export", "--store", store, "--tenant", "No!", "--output", rows).expect(1);
    assertThat(run("export", "--store", store, "--tenant", "typo", "--output", path("out")).err())
        .contains("'typo' is empty");
    assertThat(Path.of(rows)).content().contains("deal,1,hot");
  }

  @Test
  void aDryRunCountsOnTheConfiguredSystemTagsAndWritesNone() throws IOException {
    String rows =
        file("rows.csv", "entity_type,entity_id,tag\ndeal,1,vip\ndeal,1,gold\ndeal,1,new");
    String config =
        "--config="
            + file(
                "c.yaml", "systemTags: [{name: rank}, {name: vip, parent: rank, aliases: [gold]}]");
    String store = "--store=" + sqlite("a");

    Run foretold = run("import", rows, store, "--tenant=acme", "--dry-run", config).expect(0);
    Run without = run("import", rows, store, "--tenant=acme", "--dry-run").expect(0);
    Run imported = run("import", rows, store, "--tenant=acme", config).expect(0);

    assertThat(Api.json(without.out()).required("createdTags").asInt()).isEqualTo(3);
    assertThat(List.of(foretold, imported))
        .map(run -> Api.json(run.out()))
        .allSatisfy(
            result -> {
              assertThat(result.required("unchanged").asInt()).isEqualTo(1);
              assertThat(result.required("newTags")).hasToString("[\"new\"]");
            });
  }

  @Test
  void aBackupRestoresWithTheConfiguredSystemTags() throws IOException {
    String backup = file("acme.bak", export(filled("a"), "acme"));
    String config = file("c.yaml", "systemTags: [{name: vip}]");

    assertThat(run("import", backup, "--store", sqlite("b"), "--tenant", "acme").expect(1).err())
        .contains("'vip'");
    run("import", backup, "--store", sqlite("b"), "--tenant", "acme", "--config", config).expect(0);

    assertThat(export(sqlite("b"), "acme"))
        .hasLineCount(Files.readAllLines(Path.of(backup)).size());
  }

  @Test
  void aTenantGoesRoundEveryStoreAndComesBackTheSame() throws IOException {
    String first = filled("first");
    String backup = export(first, "acme");
    assertThat(backup)
        .contains(
            "\"policy\"", "\"rule\"", "\"webhook\"", "\"finished-job\"", "\"pending\"", "Zoë");
    try (Server postgres = PostgresServer.durable();
        Server redis = RedisServer.inMemory();
        Server moto = DynamoDbServer.local()) {
      String from = first;
      for (String to :
          List.of(
              postgres.url(), redis.url(), DynamoDbServer.urlOf(moto, "tags"), sqlite("last"))) {
        assertThat(run("copy", "--from", from, "--to", to).expect(0).out())
            .contains("_system: copied", "acme: copied");
        assertThat(run("check", "--store", to).expect(0).out().lines())
            .containsExactly("_system: clean", "acme: clean");
        assertThat(export(to, "acme")).isEqualTo(backup);
        from = to;
      }
    }
    assertThat(export(first, "acme")).isEqualTo(backup);
  }

  @Test
  void aCopyFinishesWhatWasInterruptedAndLeavesADifferentTenantAlone() throws Exception {
    String from = filled("from");
    String to = sqlite("to");
    String rows = file("rows.csv", "tenant,entity_type,entity_id,tag\nbeta,deal,1,hot\n");
    run("import", rows, "--store", from).expect(0);
    run("import", rows, "--store", to).expect(0);
    String theirs = export(to, "beta");
    run("copy", "--from", from, "--to", to).expect(1);
    Damage.to(to, it -> it.phase = Head.Phase.RESTORING);

    Run again = run("copy", "--from", from, "--to", to).expect(1);

    assertThat(again.out()).contains("_system: present", "acme: copied", "beta: failed");
    assertThat(export(to, "acme")).isEqualTo(export(from, "acme"));
    assertThat(export(to, "beta")).isEqualTo(theirs);
  }

  @Test
  void aFollowingCopyShowsItsLagAndLeavesAWholeStore() throws Exception {
    String from = filled("from");
    String to = sqlite("to");
    var out = new StringWriter();
    CommandLine command = Main.commandLine(Map.of()).setOut(new PrintWriter(out));
    var follower =
        new Thread(() -> command.execute("copy", "--from", from, "--to", to, "--follow"));
    follower.start();
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> out.toString().contains("acme: copied"));
      String rows =
          file("rows.csv", "tenant,entity_type,entity_id,tag\nacme,deal,1,hot\nbeta,deal,1,new\n");
      run("import", rows, "--store", from).expect(0);
      int shown = out.toString().length();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  out.toString().contains("beta: copied")
                      && out.toString().substring(shown).strip().endsWith("lag: 0 events"));
    } finally {
      follower.interrupt();
      follower.join();
    }

    assertThat(out.toString().strip()).endsWith("stopped");
    assertThat(export(to, "acme")).isEqualTo(export(from, "acme"));
    assertThat(export(to, "beta")).isEqualTo(export(from, "beta"));
    run("check", "--store", to).expect(0);
  }

  static Stream<Arguments> damages() {
    return Stream.of(
        damage(
            "the counts of 'vip' are 1 entities and 7 taggings",
            it ->
                it.put(
                    Keyspace.COUNTS.key(it.idOf("vip")),
                    RecordCodec.encodeCounts(new TagCounts(1, 7)))),
        damage(
            "the index aliases lacks [hot,",
            it -> it.delete(Keyspace.ALIASES.key("hot", it.idOf("hot")))),
        damage(
            "the summary of deal:42 counts 1 taggings",
            it -> it.delete(Keyspace.OF_ENTITY.key("deal", "42", it.idOf("hot"), "ann"))),
        damage(", which is missing", it -> it.delete(Keyspace.TAGS.key(it.idOf("big")))),
        damage("its summary expects none by then", it -> it.clearDueTimeOf(Archives.DEAL)),
        damage(
            "the index tagged-entities holds [car, a:b]",
            it -> it.put(Keyspace.TAGGED_ENTITIES.key("car", "a:b"), "")),
        damage("the head expects none by then", it -> it.dueAt = null),
        damage("the head counts 9 tags, and there are 3", it -> it.tagCount = 9),
        damage("the head's last event is 99", it -> it.sequence = 99),
        damage("the log lacks the events", Damage::appendEventAfterAGap));
  }

  private static Arguments damage(String difference, Consumer<Damage> edit) {
    return Arguments.of(difference, edit);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("damages")
  void checkNamesWhatHasBeenDamaged(String difference, Consumer<Damage> edit) {
    String store = filled("a");
    Damage.to(store, edit);

    assertThat(run("check", "--store", store, "--tenant", "acme").expect(1).out())
        .contains(difference);
  }

  @Test
  void checkNamesAnIndexEntryThatRedisHasLost() {
    try (var redis = RedisServer.inMemory()) {
      run("copy", "--from", filled("a"), "--to", redis.url()).expect(0);
      redis.command("ZREMRANGEBYRANK tagyard:{acme}:keys:14 0 0");

      assertThat(run("check", "--store", redis.url()).expect(1).out().lines())
          .satisfiesExactly(
              line -> assertThat(line).isEqualTo("_system: clean"),
              line ->
                  assertThat(line).startsWith("acme: the index starts lacks").contains("car, a:b"));
    }
  }
}
