package dev.tagyard.faults.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.cli.Main;
import dev.tagyard.port.Keyspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCheckTest {
  @Test
  void catchesACountThatWasTamperedWith(@TempDir Path folder) throws Exception {
    String url = "sqlite:" + folder.resolve("tags.db");
    Path file = Files.writeString(folder.resolve("tags.csv"), "entity_type,entity_id,tag\na,1,b\n");
    Main.commandLine(Map.of())
        .execute("import", file.toString(), "--tenant", "acme", "--store", url);
    assertThat(StoreCheck.complaintAbout(url)).isEmpty();

    try (var connection = DriverManager.getConnection("jdbc:" + url);
        var statement = connection.createStatement()) {
      statement.execute(
          "UPDATE entries SET value = '1' || char(31) || '7' WHERE keyspace = "
              + Keyspace.COUNTS.number());
    }

    assertThat(StoreCheck.complaintAbout(url).orElseThrow()).contains("acme", "7");
  }
}
