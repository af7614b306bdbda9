package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatContract;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreFormat;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormatTest implements FormatContract<Sandbox> {

  private static final Keys DUMPED = new Keys("tagyard");

  @Override
  public Sandbox newSandbox() {
    return new RedisFactory("Redis", () -> RedisServer.shared().url()).newSandbox();
  }

  @Override
  public String sampleName(int format) {
    return "format-" + format + ".ndjson";
  }

  @Override
  public String dump(Sandbox sandbox) {
    return Dumps.dump(sandbox);
  }

  @Override
  public void load(String dump, Sandbox sandbox) throws IOException {
    Dumps.load(dump, sandbox);
  }

  @Test
  void theSampleHasEveryKindOfKey() throws Exception {
    TenantKeys acme = DUMPED.of(Rig.ACME);

    assertThat(sampleOf(StoreFormat.CURRENT))
        .contains(DUMPED.format(), DUMPED.tenants(), DUMPED.tenantTokens())
        .contains(DUMPED.hints())
        .contains(acme.head(), acme.events(), acme.eventFloor())
        .contains(
            Stream.of(Keyspace.TAGS, Keyspace.NAME_OWNERS, Keyspace.COUNTS, Keyspace.ENTITIES)
                .map(scan -> acme.hash(scan.number()) + '"')
                .toList())
        .contains(
            Keyspace.OF_RECORDS.stream()
                // The sample is that of format 1, whose tags have no parents.
                .filter(scan -> !scan.equals(Keyspace.CHILDREN))
                .map(scan -> "}:keys:" + scan.number() + '"')
                .toList());
  }
}
