package com.example.sales;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.Position;
import dev.tagyard.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Period;

/** Tags a deal in the SQLite file that its argument names, and finds it again. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try (var tagyard = Tagyard.on(SqliteStore.open(Path.of(args[0]))).build()) {
      var acme = tagyard.tenant("acme");
      acme.subscribe(Position.HEAD, event -> System.out.println(event.type())).join();

      var hotLead = Apply.tags("Hot Lead").by("ann").activeFor(Period.ofDays(7));
      acme.apply(EntityRef.of("deal", "42"), hotLead).join();

      var leads = acme.entities(Search.where("hot-lead AND NOT lost").ofType("deal")).join();
      System.out.println(leads.items());
    }
  }
}
