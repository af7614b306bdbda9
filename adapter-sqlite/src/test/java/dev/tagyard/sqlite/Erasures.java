package dev.tagyard.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.port.EventBlock;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What the tests of erasure share. */
final class Erasures {
  static final String ID = "ann@example.com";
  static final EntityRef ANN = EntityRef.of("person", ID);
  static final JsonText PRIVATE = JsonText.of("{\"note\":\"private\"}");

  private Erasures() {}

  static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(number));
  }

  static Apply tags(int count) {
    return Apply.tags(IntStream.range(0, count).mapToObj(n -> "t" + n).toArray(String[]::new));
  }

  static void assertErased(Sandbox sandbox, Tenant tenant) {
    assertThat(everythingIn(sandbox))
        .anyMatch(row -> row.contains("\"redacted\":true"))
        .filteredOn(row -> row.contains(ID) || row.contains("private"))
        .isEmpty();
    TenantCheck check = tenant.files().check(Progress.NONE);
    assertThat(check.differences()).isEmpty();
    assertThat(check.outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
  }

  /** The bytes of every row of every table, and each event of the log's blocks, unpacked. */
  static List<String> everythingIn(Sandbox sandbox) {
    String file = sandbox.url().substring("sqlite:".length());
    try (Session session = Session.open(file, Database.LOCK_PATIENCE)) {
      List<String> rows = new ArrayList<>();
      for (String table :
          session.query(
              "SELECT name FROM sqlite_master WHERE type = 'table'", row -> row.getString(1))) {
        rows.addAll(session.query("SELECT * FROM " + table, Erasures::bytesOf));
      }
      session
          .query(
              "SELECT last, events FROM event_blocks",
              row -> new EventBlock(row.getLong(1), row.getBytes(2)))
          .forEach(block -> block.events().forEach(event -> rows.add(event.toString())));
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String bytesOf(ResultSet row) throws SQLException {
    var text = new StringBuilder();
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      byte[] bytes = row.getBytes(column);
      text.append(bytes == null ? "" : new String(bytes, ISO_8859_1)).append(' ');
    }
    return text.toString();
  }
}
