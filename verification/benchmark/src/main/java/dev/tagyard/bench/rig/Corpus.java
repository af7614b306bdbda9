package dev.tagyard.bench.rig;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;

/**
 * A data set in the tenant {@code main} of a site. It is imported once, as far as a part needs it,
 * and shared from then on.
 */
public final class Corpus {
  private static final int WARM_UP_ROWS = 60_000;
  private static final int ROWS_PER_FILE = 1_500_000;

  private final Site site;
  private final Dataset data;
  private final Settings settings;
  private final Random random = new Random(2);
  private int imported;
  private int warmUpRows;
  private double bytesPerTagging;
  private double importSeconds;
  private double buildSeconds;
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
    var warmUp = new Dataset(settings.scaled(WARM_UP_ROWS));
    node.importRows(new TenantRequests("warm-up-" + node.port()), warmUp.rows());
    warmUpRows += warmUp.taggings();
    return node;
  }

  /** Imports those of the first {@code rows} that are not in yet. */
  public void importUpTo(int rows, Node importer) {
    Expect.that(!spoiled, "an earlier import of this data failed");
    spoiled = true;
    while (imported < rows) {
      int end = Math.min(rows, imported + ROWS_PER_FILE);
      importSeconds +=
          importer.importRows(TenantRequests.MAIN, data.rows().limit(end).skip(imported));
      imported = end;
    }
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
      bytesPerTagging = site.bytes().getAsLong() / (double) (imported + warmUpRows);
      settled = true;
    }
    return this;
  }

  /** The store's size just after the import, over all its taggings, those of the warm-up too. */
  public double bytesPerTagging() {
    return whole().bytesPerTagging;
  }

  /** The time of all its imports so far. */
  public double importSeconds() {
    return importSeconds;
  }

  /** The time that its index takes to build, which is measured when it is first needed. */
  public double buildSeconds(DoubleSupplier measurement) {
    if (buildSeconds == 0) {
      buildSeconds = measurement.getAsDouble();
    }
    return buildSeconds;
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
