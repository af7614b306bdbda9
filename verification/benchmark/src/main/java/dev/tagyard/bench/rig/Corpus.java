package dev.tagyard.bench.rig;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import java.util.List;
import java.util.Random;

/**
 * A data set in the tenant {@code main} of a site. It is imported once, as far as a part needs it,
 * and shared from then on.
 */
public final class Corpus {
  private static final int WARM_UP_ROWS = 40_000;

  private final Site site;
  private final Dataset data;
  private final Settings settings;
  private final Random random = new Random(2);
  private int imported;
  private double importSeconds;
  private boolean spoiled;
  private boolean settled;
  private long applies;

  Corpus(Site site, Dataset data, Settings settings) {
    this.site = site;
    this.data = data;
    this.settings = settings;
  }

  public Site site() {
    return site;
  }

  public Dataset data() {
    return data;
  }

  /** A node with a small heap, which has warmed up on an import into another tenant. */
  public Node importer() {
    Node node = site.node(settings.importHeapMb());
    node.importRows(
        new TenantRequests("warm-up-" + node.port()),
        new Dataset(settings.scaled(WARM_UP_ROWS)).rows());
    return node;
  }

  /** Imports those of the first {@code rows} that are not in yet. */
  public void importUpTo(int rows, Node importer) {
    Expect.that(!spoiled, "an earlier import of this data failed");
    spoiled = true;
    importSeconds +=
        importer.importRows(TenantRequests.MAIN, data.rows().limit(rows).skip(imported));
    imported = rows;
    spoiled = false;
  }

  /** Imports the rest of the data, if there is any. */
  public Corpus whole() {
    if (!settled) {
      if (imported < data.taggings()) {
        try (Node importer = importer()) {
          importUpTo(data.taggings(), importer);
        }
      }
      site.settling().run();
      settled = true;
    }
    return this;
  }

  /** The time of all its imports so far. */
  public double importSeconds() {
    return importSeconds;
  }

  /** Reads a random entity, and checks its tags unless {@link #nextApply} has changed them. */
  public Request nextRead() {
    int entity = random.nextInt(data.entities());
    Request read = TenantRequests.MAIN.entity(Dataset.id(entity));
    List<String> imports = data.tagsOf(entity).mapToObj(Dataset::name).toList();
    return read.checking(
        applies == 0
            ? reply -> Expect.equal("an entity's tags", imports, reply.names())
            : reply -> Expect.that(reply.names().containsAll(imports), "an entity lost a tag"));
  }

  /** A new tagging of an imported entity. It changes the answers, so ask the questions first. */
  public Request nextApply() {
    long turn = applies++;
    return TenantRequests.MAIN.apply(
        Dataset.id(data.arriving(turn)),
        List.of(Dataset.name(Dataset.randomTag(random))),
        "writer-" + turn / data.entities());
  }
}
