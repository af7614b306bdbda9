package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.internal.support.log.Histories;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The erasure of an entity survives its node. */
public interface ErasureJobContract extends NodeContract {
  @Test
  default void anotherNodeFinishesAnErasureThatIsHalfRedacted(Nodes nodes) throws IOException {
    var ann = EntityRef.of("person", "ann@example.com");
    Tenant quiet = nodes.startQuiet().tenant(Nodes.TENANT);
    quiet.apply(ann, Apply.tags("a", "b")).join();
    CompletableFuture<Job> job = quiet.eraseEntity(ann);
    var interrupted = new CompletableFuture<Void>();
    Store failing =
        new ForwardingStore(nodes.openStore()) {
          @Override
          public CompletableFuture<Void> replace(TenantId tenant, List<Change<Envelope>> changes) {
            CompletableFuture<Void> first =
                interrupted.isDone() ? interrupted : super.replace(tenant, changes.subList(0, 1));
            return first
                .thenRun(() -> interrupted.complete(null))
                .thenCompose(unused -> failedFuture(new StoreException("the store has gone")));
          }
        };
    Tagyard first = nodes.startOn(failing, UnaryOperator.identity());
    interrupted.join();
    nodes.stop(first);
    Store store = nodes.openStore();
    assertThat(Logs.of(store).toString()).contains("ann@", "erased-");
    assertThat(quiet.files().check(Progress.NONE).differences()).isEmpty();
    nodes.clock().advance(Duration.ofSeconds(30)); // Past any lease that it left.

    awaitJob(nodes.tenant(), job);

    var backup = new ByteArrayOutputStream();
    quiet.files().export(Format.NDJSON, backup, Progress.NONE);
    assertThat(backup.toString(UTF_8)).contains("erased-").doesNotContain("ann@");
    assertThat(store.repository().scan(quiet.id(), Range.of(Histories.CHUNK_ENDS)).join())
        .singleElement()
        .matches(end -> end.entity().id().startsWith("erased-"));
    assertThat(quiet.files().check(Progress.NONE).differences()).isEmpty();
  }
}
