package dev.tagyard.bench.rig;

import static org.awaitility.Awaitility.await;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.contract.server.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/** One kind of store, durable, and the data that the parts share on it. */
public final class Rig implements AutoCloseable {
  private static final int SMALL_TENANTS = 10_000;

  private final StoreKind kind;
  private final Path jar;
  private final Settings settings;
  private final Dataset data;
  private final Lazy<Postgres> postgres;
  private final List<Site> kept = new ArrayList<>();
  private final Lazy<Corpus> corpus;
  private final Lazy<Corpus> tenth;
  private final Lazy<Crowd> crowd = new Lazy<>(this::newCrowd);

  /**
   * A site with many small tenants, each with one tagged entity.
   *
   * @param rate how many were made in a second
   */
  public record Crowd(Site site, int tenants, double rate) {
    public static TenantRequests tenant(int number) {
      return new TenantRequests("small-" + number);
    }
  }

  public Rig(StoreKind kind, Path jar, Settings settings, Dataset data, Lazy<Postgres> postgres) {
    this.kind = kind;
    this.jar = jar;
    this.settings = settings;
    this.data = data;
    this.postgres = postgres;
    corpus = new Lazy<>(() -> new Corpus(keptSite(), data, settings));
    tenth = new Lazy<>(() -> new Corpus(keptSite(), new Dataset(data.taggings() / 10), settings));
  }

  public StoreKind kind() {
    return kind;
  }

  /** What {@link #corpus} holds. */
  public Dataset data() {
    return data;
  }

  public Corpus corpus() {
    return corpus.get();
  }

  /** A tenth as many entities and taggings. */
  public Corpus tenth() {
    return tenth.get();
  }

  public Crowd crowd() {
    return crowd.get();
  }

  /** A corpus that is not shared. The caller closes its site. */
  public Corpus ownCorpus(int taggings) {
    return new Corpus(emptySite(), new Dataset(taggings), settings);
  }

  /** The caller closes it. */
  public Site emptySite() {
    return switch (kind) {
      case POSTGRESQL -> {
        Postgres server = postgres.get();
        String schema = server.newSchema();
        yield new Site(
            jar,
            server.url(schema),
            server::settle,
            () -> server.bytes(schema),
            () -> server.run("DROP SCHEMA IF EXISTS " + schema + " CASCADE"));
      }
      case SQLITE -> {
        Path folder = Folders.temporary("sqlite");
        yield new Site(
            jar,
            "sqlite:" + folder.resolve("tags.db"),
            () -> {},
            () -> bytesIn(folder),
            () -> Folders.delete(folder));
      }
      case REDIS -> {
        RedisServer server = RedisServer.durable();
        yield new Site(
            jar, server.url(), () -> awaitRewrite(server), () -> usedMemory(server), server::close);
      }
    };
  }

  /** The product and version behind this kind. */
  public String version() {
    return switch (kind) {
      case POSTGRESQL ->
          postgres.get().run("SHOW server_version")
              + ", with `"
              + String.join("`, `", Postgres.SETTINGS)
              + "`";
      case SQLITE -> "sqlite-jdbc " + SQLiteJDBCLoader.getVersion();
      case REDIS -> {
        try (RedisServer server = RedisServer.inMemory()) {
          yield server
                  .command("INFO server")
                  .lines()
                  .filter(line -> line.matches("(redis|valkey)_version:.*"))
                  .reduce((redis, valkey) -> valkey)
                  .orElseThrow()
                  .replace("_version:", " ")
              + ", with `appendfsync always`";
        }
      }
    };
  }

  public Postgres postgres() {
    return postgres.get();
  }

  /** How many connections PostgreSQL has, besides the one that asks. */
  public int connections() {
    return Integer.parseInt(
        postgres
            .get()
            .run(
                "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"));
  }

  /** Finishes the store's housekeeping, which would take the cores from another rig. */
  public void settle() {
    kept.forEach(site -> site.settling().run());
  }

  @Override
  public void close() {
    kept.forEach(Site::close);
  }

  private Site keptSite() {
    Site site = emptySite();
    kept.add(site);
    return site;
  }

  private Crowd newCrowd() {
    Site site = keptSite();
    int tenants = settings.scaled(SMALL_TENANTS);
    try (Node node = site.node()) {
      Load.Result made =
          Load.on(node.port())
              .times(
                  tenants, n -> Crowd.tenant(n).apply(1, List.of("red", "green", "blue"), "ann"));
      return new Crowd(site, tenants, made.rate());
    }
  }

  private static long bytesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long usedMemory(RedisServer server) {
    String field = "used_memory:";
    return server
        .command("INFO memory")
        .lines()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(line.substring(field.length())))
        .findFirst()
        .orElseThrow();
  }

  private static void awaitRewrite(RedisServer server) {
    await()
        .atMost(Duration.ofMinutes(5))
        .until(() -> server.command("INFO persistence").contains("aof_rewrite_in_progress:0"));
  }
}
