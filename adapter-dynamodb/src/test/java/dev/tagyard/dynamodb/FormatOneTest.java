package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Tables as format 1 stored them, an item of DynamoDB JSON a line. The dumps must never change. */
class FormatOneTest {
  @AutoClose private final TableSandbox sandbox = new TableSandbox(Layer.NONE);

  @Test
  void theSampleOpensWhole() throws IOException {
    restore("format-1-sample.ndjson");

    FormatSample.assertHeldBy(sandbox.open());
  }

  /** Its writer died before the last step, which drops entries and a count, and adds events. */
  @Test
  void anUnfinishedJournalIsFinished() throws IOException {
    restore("format-1-journal.ndjson");
    var tenant = new TestTenant(sandbox.open(), TenantId.of("acme"));
    Tagging removed = Samples.tagging(Samples.DEAL, 1, "ann");

    assertThat(tenant.head().sequence()).isEqualTo(3);

    assertThat(tenant.repository().taggings(tenant.id(), Set.of(removed.key())).join()).isEmpty();
    assertThat(tenant.counts(removed.tag())).isEmpty();
    assertThat(tenant.scan(Range.of(Scan.BY_TAGGER))).isEmpty();
    assertThat(tenant.eventsAfter(0)).map(Envelope::sequence).containsExactly(1L, 2L, 3L);
  }

  private void restore(String dump) throws IOException {
    new TableSetup(new Requests(TableSandbox.client(), dump), sandbox.name()).ensure();
    try (InputStream lines = FormatOneTest.class.getResourceAsStream(dump)) {
      List<JsonNode> items =
          new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
      sandbox.table().putAll(items.stream().map(FormatOneTest::itemOf).toList()).join();
    }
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
        : fromS(typed.get("S").asText());
  }
}
