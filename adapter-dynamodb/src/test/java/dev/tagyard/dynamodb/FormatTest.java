package dev.tagyard.dynamodb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.contract.port.FormatContract;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.StoredSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/** A dump is an item of DynamoDB JSON a line. */
class FormatTest implements FormatContract<TableSandbox> {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TenantId ACME = TenantId.of("acme");
  private static final Tagging REMOVED = Samples.tagging(Samples.DEAL, 1, "ann");

  /** More than one transaction holds. */
  private static final int EVENTS = 101;

  @Override
  public TableSandbox newSandbox() {
    return new TableSandbox(Layer.NONE);
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".ndjson";
  }

  @Override
  public String dump(TableSandbox sandbox) {
    return sandbox.items().stream().map(item -> jsonOf(item) + "\n").collect(joining());
  }

  @Override
  public void load(String dump, TableSandbox sandbox) throws IOException {
    new TableSetup(new Requests(TableSandbox.client(), "the sample"), sandbox.name()).ensure();
    List<JsonNode> items = JSON.readerFor(JsonNode.class).<JsonNode>readValues(dump).readAll();
    sandbox.table().putAll(items.stream().map(FormatTest::itemOf).toList()).join();
  }

  @ParameterizedTest(name = "format {0}")
  @MethodSource("formats")
  void anUnfinishedJournalIsFinished(int format) throws Exception {
    String dump = StoredSample.read("format-" + format + "-journal.ndjson", this::dieInACommit);
    try (TableSandbox sandbox = newSandbox()) {
      load(dump, sandbox);
      assertThat(sandbox.table().query(Slice.of(Layout.journals(ACME), 9)).join()).isNotEmpty();
      var tenant = new TestTenant(sandbox.open(), ACME);

      assertThat(tenant.head().sequence()).isEqualTo(EVENTS);

      assertThat(tenant.repository().taggings(ACME, Set.of(REMOVED.key())).join()).isEmpty();
      assertThat(tenant.counts(REMOVED.tag())).isEmpty();
      assertThat(tenant.scan(Range.of(Scan.BY_TAGGER))).isEmpty();
      assertThat(tenant.eventsAfter(0)).map(Envelope::sequence).hasSize(EVENTS).isSorted();
    }
  }

  /** Dumps a table whose writer died just after it had moved the head. */
  private String dieInACommit() {
    try (TableSandbox sandbox = newSandbox()) {
      var tenant = new TestTenant(sandbox.open(), ACME);
      tenant.draft().put(REMOVED).commit();
      Commit large = tenant.draft().delete(REMOVED).events(EVENTS).build();
      Layer dying =
          Faults.striking(TransactWriteItemsRequest.class, n -> n > 1, Faults.LOST_REQUEST);
      sandbox.openBehind(dying).repository().commit(large).join();
      return dump(sandbox);
    }
  }

  private static JsonNode jsonOf(Item item) {
    ObjectNode json = JSON.createObjectNode();
    new TreeMap<>(item.attributes()).forEach((name, value) -> json.set(name, jsonOf(value)));
    return json;
  }

  private static JsonNode jsonOf(AttributeValue value) {
    ObjectNode typed = JSON.createObjectNode();
    return switch (value.type()) {
      case B -> typed.put("B", value.b().asByteArray());
      case N -> typed.put("N", value.n());
      case S -> typed.put("S", value.s());
      default -> throw new AssertionError(value);
    };
  }

  private static Item itemOf(JsonNode json) {
    Map<String, AttributeValue> attributes = new HashMap<>();
    json.properties().forEach(field -> attributes.put(field.getKey(), valueOf(field.getValue())));
    return new Item(attributes);
  }

  private static AttributeValue valueOf(JsonNode typed) {
    if (typed.has("B")) {
      byte[] bytes = Base64.getDecoder().decode(typed.get("B").asText());
      return AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
    }
    return typed.has("N")
        ? AttributeValue.fromN(typed.get("N").asText())
        : AttributeValue.fromS(typed.get("S").asText());
  }
}
