package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.port.Draft;
import dev.tagyard.contract.port.Samples;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CrashTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final int PER_COMMIT = 500;

  @Test
  void aProcessThatIsKilledWhileItWritesLeavesOnlyWholeCommits() {
    try (var writer = LocalProcess.reserve("sqlite-writer")) {
      Path file = writer.directory().resolve("tags.db");
      try (Store beside = SqliteStore.open(file)) {
        TagRepository repository = beside.repository();
        writer.start(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dorg.sqlite.tmpdir=" + writer.directory(),
                "-cp",
                System.getProperty("java.class.path"),
                EndlessWriter.class.getName(),
                file.toString()),
            () -> repository.head(ACME).join().sequence() >= 3 * PER_COMMIT);

        writer.kill();

        int sequence = (int) repository.head(ACME).join().sequence();
        var tenant = new TestTenant(beside, ACME);
        assertThat(sequence % PER_COMMIT).isZero();
        assertThat(tenant.eventsAfter(0)).hasSize(sequence);
        assertThat(tenant.scan(Range.of(Keyspace.BY_TAGGER).limit(sequence + 1))).hasSize(sequence);
        assertThat(tenant.counts(Samples.tagId(1)))
            .containsValue(new TagCounts(sequence, sequence));
        new TestTenant(beside, TenantId.of("next")).draft().events(1).commit();
      }
    }
  }

  static final class EndlessWriter {
    private EndlessWriter() {}

    public static void main(String[] arguments) {
      var tenant = new TestTenant(SqliteStore.open(Path.of(arguments[0])), ACME);
      for (int written = 0; ; ) {
        Draft draft = tenant.draft().events(PER_COMMIT);
        for (int i = 0; i < PER_COMMIT; i++) {
          draft.put(Samples.tagging(Samples.deal("d" + written++), 1, "ann"));
        }
        draft.commit();
      }
    }
  }
}
