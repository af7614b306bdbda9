package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.ManualScheduler;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.Head;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CommitBuilderTest {
  private static final Instant EARLY = Instant.ofEpochSecond(1);
  private static final Instant LATE = Instant.ofEpochSecond(2);

  private final CommitBuilder builder = onAnEmptySystem();

  @Test
  void rollingBackKeepsTheDocumentsAndHintsFromBeforeTheSavepoint() {
    builder.add(DocumentKind.RUNNING_JOB, "kept", "{}");
    builder.markDue(BackgroundTask.JOBS, LATE);
    CommitBuilder.Savepoint savepoint = builder.savepoint();
    builder.add(DocumentKind.RUNNING_JOB, "dropped", "{}");
    builder.markDue(BackgroundTask.JOBS, EARLY);
    builder.markDue(BackgroundTask.TRIM, EARLY);

    builder.rollBackTo(savepoint);

    assertThat(builder.hints()).isEqualTo(Map.of(BackgroundTask.JOBS, LATE));
    assertThat(builder.build().orElseThrow().changes().documents())
        .extracting(change -> change.latest().id())
        .containsExactly("kept");
  }

  /** Nothing is read for it, so its store has no methods that work. */
  private static CommitBuilder onAnEmptySystem() {
    var scheduler = new ManualScheduler();
    var ids = new Ids(Clock.systemUTC());
    var repository = unused(TagRepository.class);
    var documents = new DocumentStore(repository, ids);
    var memory = new MemoryBudget(MemoryBudget.LEAST_BYTES, Runnable::run, scheduler);
    Catalog catalog =
        new Catalogs(repository, documents, Runnable::run, scheduler, TenantPolicy.DEFAULT)
            .at(TenantId.SYSTEM, Head.EMPTY)
            .join();
    var request = new BatchPlanner.Request(TenantId.SYSTEM, Head.EMPTY, List.of(), 1, null);
    var loader =
        new Loader(
            new Loader.Sources(repository, new BulkReads(unused(Store.class), memory), documents),
            request,
            catalog,
            new BatchCounts(repository, new CountCache(), request),
            new BatchMemory(memory.open(TenantId.SYSTEM, MemoryBudget.Use.COMMITS)),
            1);
    var clock =
        new NodeClock(Clock.systemUTC(), scheduler, () -> completedFuture(Optional.empty()));
    return new CommitBuilder(loader, Head.EMPTY, catalog, clock, ids);
  }

  private static <T> T unused(Class<T> port) {
    return port.cast(
        Proxy.newProxyInstance(
            port.getClassLoader(),
            new Class<?>[] {port},
            (proxy, method, arguments) -> {
              throw new AssertionError("unexpected call of " + method.getName());
            }));
  }
}
