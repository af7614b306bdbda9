package dev.tagyard.contract.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.SharedSandbox;
import dev.tagyard.domain.Change;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.EventBlock;
import dev.tagyard.port.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Replacing events that are already in the log. */
public interface RedactionContract extends TenantContract {
  @Test
  default void replacedEventsKeepTheirPlacesAndNothingElseChanges(
      TestTenant tenant, SharedSandbox shared) {
    List<Envelope> events =
        new ArrayList<>(
            tenant.draft().oneOfEach(1).events(EventBlock.MAX_EVENTS + 2).commit().events());
    events.addAll(tenant.draft().events(1).commit().events());
    Commit decidedBefore = tenant.draft().events(1).build();

    tenant.replace(
        Stream.of(events.size() - 1, 0, 7, EventBlock.MAX_EVENTS)
            .map(i -> redaction(events.get(i), "x"))
            .toList());

    assertThat(tenant.read(7, 1).events()).containsExactly(redaction(events.get(7), "x").after());
    tenant.on(shared.secondNode()).assertStored();
    tenant.commit(decidedBefore);
  }

  @Test
  default void anEventThatIsNotAsExpectedIsLeft(TestTenant tenant) {
    List<Envelope> events = tenant.draft().events(2).commit().events();
    tenant.replace(List.of(redaction(events.get(0), "first")));

    tenant.replace(List.of(redaction(events.get(0), "second"), redaction(events.get(1), "second")));

    assertThat(tenant.eventsAfter(0))
        .map(Envelope::subject)
        .containsExactly("deal:first", "deal:second");
  }

  @Test
  default void aReplacementMakesNoEventThatIsTrimmedOrYetToCome(
      TestTenant tenant, TestTenant unknown) {
    List<Envelope> events = tenant.draft().events(3).commit().events();
    Envelope unsent = tenant.draft().events(1).build().events().get(0);
    tenant.trim(2);

    tenant.replace(List.of(redaction(events.get(1), "x"), redaction(unsent, "x")));
    unknown.replace(List.of(redaction(events.get(0), "x")));

    tenant.assertStored();
    unknown.assertStored();
  }

  @Test
  default void replacementsOfNeighboursThatRaceAreAllKept(TestTenant tenant, SharedSandbox shared) {
    List<Store> nodes = List.of(shared.firstNode(), shared.secondNode());
    List<Change<Envelope>> changes =
        tenant.draft().events(factory().sizes().writers()).commit().events().stream()
            .map(event -> redaction(event, "x"))
            .toList();

    IntStream.range(0, changes.size())
        .mapToObj(i -> nodes.get(i % 2).events().replace(tenant.id(), List.of(changes.get(i))))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(tenant.eventsAfter(0)).isEqualTo(changes.stream().map(Change::latest).toList());
  }

  private static Change<Envelope> redaction(Envelope event, String pseudonym) {
    return new Change<>(
        event,
        Samples.event(event.sequence(), event.id(), "deal:" + pseudonym, "{\"redacted\":true}"));
  }
}
