package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import org.junit.jupiter.api.Test;

/** A sink is known through the store, so it gets events from nodes that do not have it. */
public interface SinkContract extends NodeContract {
  @Test
  default void aSinkGetsEarlierEventsAndThoseOfANodeWithoutIt(Nodes nodes, TestClock clock) {
    Tagyard importer = nodes.startQuiet();
    importer.tenant("acme").apply(EntityRef.of("deal", "1"), Apply.tags("hot")).join();
    var sink = new RecordingSink();
    nodes.start(node -> node.eventSink(sink));
    assertThat(sink.await(2, clock)).containsExactly("acme/1", "acme/2");

    nodes.startQuiet().tenant("globex").apply(EntityRef.of("deal", "1"), Apply.tags("a")).join();

    assertThat(sink.await(4, clock)).containsExactly("acme/1", "acme/2", "globex/1", "globex/2");
  }
}
