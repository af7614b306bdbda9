package com.example.sales;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LeadsTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "42");

  private final ManualClock clock = new ManualClock();

  @AutoClose
  private final Tagyard tagyard = Tagyard.on(SqliteStore.inMemory()).clock(clock).build();

  private final Leads leads = new Leads(tagyard.tenant("acme"));

  @Test
  void aDealIsHotForAWeek() {
    leads.markHot("42", "ann").join();
    assertThat(leads.toCall(null).join().items()).containsExactly(DEAL);

    clock.advance(Duration.ofDays(7));
    assertThat(tagyard.tenant("acme").entity(DEAL).join().tagNames()).isEmpty();
    assertThat(leads.toCall(null).join().items()).isEmpty();
  }

  @Test
  void aListenerHearsOfADealThatCools() throws Exception {
    var cooled = new CompletableFuture<EntityRef>();
    leads.markHot("42", "ann").join();
    leads.onCooled(cooled::complete).join();

    clock.advance(Duration.ofDays(7));

    assertThat(cooled.get()).isEqualTo(DEAL);
  }

  @Test
  void aRefusalIsToldToTheUser() {
    tagyard.tenant("acme").tags().create(TagEdit.labelled("Hot Lead").archived(true)).join();

    assertThat(leads.markHotAndReport("42", "ann")).contains("hot-lead", "archived");
  }

  @Test
  void theProgramKeepsItsTagsInAFile(@TempDir Path folder) {
    Path file = folder.resolve("tags.db");

    Main.main(new String[] {file.toString()});

    try (var reopened = Tagyard.on(SqliteStore.open(file)).build()) {
      assertThat(reopened.tenant("acme").entity(DEAL).join().tagNames())
          .containsExactly("hot-lead");
    }
  }

  @Test
  void needsNoVertx() {
    assertThatThrownBy(() -> Class.forName("io.vertx.core.Vertx"))
        .isInstanceOf(ClassNotFoundException.class);
  }
}
