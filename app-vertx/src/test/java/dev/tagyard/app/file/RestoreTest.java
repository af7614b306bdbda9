package dev.tagyard.app.file;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a restore makes of files that are not sound, which is the same on every store. */
class RestoreTest {
  @AutoClose private final Tagyard source = start();
  @AutoClose private final Tagyard target = start();
  private final Tenant twin = target.tenant("twin");
  private final List<String> lines;

  RestoreTest() throws IOException {
    lines = Archives.export(Archives.fill(source, "acme"), Format.NDJSON).lines().toList();
  }

  private static Tagyard start() {
    return Tagyard.on(SqliteStore.open("sqlite::memory:")).clock(new TestClock()).build();
  }

  private ImportResult restore(List<String> file) throws IOException {
    return twin.files()
        .restore(new ByteArrayInputStream((String.join("\n", file) + "\n").getBytes(UTF_8)));
  }

  private void declareSystemTag() {
    target.system().tags().create(TagEdit.named(Archives.SYSTEM_TAG)).join();
  }

  private void assertRefused(List<String> file, String words) {
    assertThatThrownBy(() -> restore(file)).isInstanceOf(Refusal.class).hasMessageContaining(words);
    assertThat(target.tenants(null, 10).join().items()).isEmpty();
  }

  /** In a backup of format 1, which has no checksum to refuse it first. */
  private void assertNamed(String sound, String damaged, String cause) {
    List<String> file = new ArrayList<>(lines);
    file.replaceAll(line -> Archives.withoutChecksum(line).replace("\"format\":2", "\"format\":1"));
    int at =
        IntStream.range(0, lines.size())
            .filter(i -> file.get(i).contains(sound))
            .findFirst()
            .orElseThrow();
    file.set(at, file.get(at).replace(sound, damaged));
    assertRefused(file, "line " + (at + 1) + " of the backup");
    assertRefused(file, cause);
  }

  @Test
  void aSystemTagThatTheTargetLacksIsNamedAndThenFoundByName() throws IOException {
    assertRefused(lines, "lacks these system tags: 'vip'");
    declareSystemTag();

    restore(lines);

    String there = source.system().tags().get("vip").join().tag().id().value();
    String here = target.system().tags().get("vip").join().tag().id().value();
    assertThat(Archives.export(twin, Format.NDJSON).lines().map(Archives::withoutChecksum))
        .containsExactlyInAnyOrderElementsOf(
            lines.stream()
                .map(line -> line.replace(there, here))
                .map(Archives::withoutChecksum)
                .toList());
    assertThat(twin.entity(Archives.DEAL).join().tagNames()).contains("vip");
    assertThat(twin.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
  }

  @Test
  void anyLineThatIsLostRepeatedOrCutIsNoticed() {
    declareSystemTag();
    for (int i = 0; i < lines.size(); i++) {
      List<String> file = new ArrayList<>(lines);
      String line = file.remove(i);
      assertRefused(file, "backup");
      file.addAll(i, List.of(line, line));
      assertRefused(file, "backup");
      file.set(i, line.substring(0, line.length() / 2));
      assertRefused(file.subList(0, i + 1), "line " + (i + 1) + " of the backup");
    }
  }

  @Test
  void aChangeToAnyOneByteIsRefused() throws IOException {
    Tenant small = source.tenant("small");
    small.apply(Archives.DEAL, Apply.tags("é")).join();
    byte[] sound = Archives.export(small, Format.NDJSON).getBytes(UTF_8);

    for (int i = 0; i < sound.length; i++) {
      // Another line end, or the older format, would otherwise read just as well.
      for (int other : sound[i] == '\n' ? List.of(13, 32) : List.of(sound[i] ^ 3)) {
        byte[] file = sound.clone();
        file[i] = (byte) other;
        assertThatThrownBy(() -> twin.files().restore(new ByteArrayInputStream(file)), "byte %d", i)
            .isInstanceOf(Refusal.class);
        assertThat(target.tenants(null, 10).join().items()).isEmpty();
      }
    }
    assertThat(twin.files().restore(new ByteArrayInputStream(sound)).applied()).isOne();
  }

  @Test
  void aDamagedValueIsNamedByItsLine() {
    declareSystemTag();
    assertNamed("\"format\":1", "\"format\":3", "format 3");
    assertNamed(
        "\"name\":\"hot-lead\"", "\"name\":\"big\"", "an earlier tag has the id or name 'big'");
    assertNamed("\"endsAt\"", "\"endsAd\"", "endsAt is missing");
    assertNamed("\"status\":\"pending\"", "\"status\":\"soon\"", "'soon'");
    assertNamed("\"tag\":\"tag_0", "\"tag\":\"tag_7", "no line declares the tag");
    assertNamed("\\\"state.amount > 9\\\"", "9", "when");
    assertNamed("https://hooks.invalid", "ftp://hooks.invalid", "url");
    assertNamed("run-rule", "run-ruler", "'run-ruler'");
  }
}
