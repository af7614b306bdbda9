package dev.tagyard.faults.load;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.history.Tagging;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A CSV import, which is sent again only if it was not acknowledged. */
public final class ImportTrial implements Trial {
  private final Api api;
  private final String tenant;
  private final List<Tagging.Key> rows;

  public ImportTrial(Api api, String name, int size) {
    this.api = api;
    this.tenant = "import-" + name;
    this.rows =
        Fixture.entities(size).stream()
            .flatMap(
                entity ->
                    Vocabulary.TAGGERS.stream()
                        .map(tagger -> new Tagging.Key(entity, "from-" + tagger, tagger)))
            .toList();
  }

  /** Sends the file to this node, and then to any. Returns whether the first attempt failed. */
  public boolean runOn(Node node) {
    String file =
        rows.stream()
            .map(
                row ->
                    String.join(",", Vocabulary.ENTITY_TYPE, row.entity(), row.tag(), row.tagger()))
            .collect(Collectors.joining("\n", "entity_type,entity_id,tag,tagger\n", "\n"));
    Request request =
        Request.of("POST", Request.tenant(tenant) + "/import")
            .with(new Request.File("text/csv", file));
    Answer first = api.sendTo(node, request);
    Answer last = first.isTransient() ? api.insist(request) : first;
    if (last.body().path("applied").asInt() + last.body().path("unchanged").asInt()
        != rows.size()) {
      api.unexpected(request, last);
    }
    return first.isTransient();
  }

  @Override
  public void judge(Findings findings) {
    new Judge(tenant, new Survey(api, tenant).remains(), findings)
        .feed()
        .imported(Set.copyOf(rows));
  }
}
