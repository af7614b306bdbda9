package dev.tagyard.app.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagEdit;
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
        .restore(new ByteArrayInputStream(String.join("\r\n", file).getBytes(UTF_8)));
  }

  private void declareSystemTag() {
    target.system().tags().create(TagEdit.named(Archives.SYSTEM_TAG)).join();
  }

  private void assertRefused(List<String> file, String words) {
    assertThatThrownBy(() -> restore(file)).isInstanceOf(Refusal.class).hasMessageContaining(words);
    assertThat(target.tenants(null, 10).join().items()).isEmpty();
  }

  private void assertNamed(String sound, String damaged, String cause) {
    int at =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains(sound))
            .findFirst()
            .orElseThrow();
    List<String> file = new ArrayList<>(lines);
    file.set(at, lines.get(at).replace(sound, damaged));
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
    assertThat(Archives.export(twin, Format.NDJSON).lines())
        .containsExactlyInAnyOrderElementsOf(
            lines.stream().map(line -> line.replace(there, here)).toList());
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
  void aDamagedValueIsNamedByItsLine() {
    declareSystemTag();
    assertNamed("\"format\":1", "\"format\":2", "format 2");
    assertNamed(
        "\"name\":\"hot-lead\"", "\"name\":\"big\"", "an earlier tag has the id or name 'big'");
    assertNamed("\"endsAt\"", "\"endsAd\"", "endsAt is missing");
    assertNamed("\"status\":\"pending\"", "\"status\":\"soon\"", "'soon'");
    assertNamed("\"tag\":\"tag_0", "\"tag\":\"tag_7", "no line declares the tag");
    assertNamed("state.amount > 9", "state.amount >", "when");
    assertNamed("https://hooks.invalid", "ftp://hooks.invalid", "url");
    assertNamed("run-rule", "run-ruler", "'run-ruler'");
  }
}
