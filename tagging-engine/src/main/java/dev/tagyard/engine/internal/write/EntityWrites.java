package dev.tagyard.engine.internal.write;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns writes to entities into commands: single writes, batches and imported rows. */
public final class EntityWrites {
  private final Writer writer;

  public EntityWrites(Writer writer) {
    this.writer = writer;
  }

  /** Answers with the entity as the write leaves it. */
  public CompletableFuture<Entity> write(
      TenantId tenant, EntityRef entity, Operation given, IfMatch ifMatch, WriteRequest request) {
    Operation operation = canonical(given);
    Command<Entity> command =
        command(
            entity,
            operation,
            ifMatch,
            builder -> {
              Draft draft = builder.draft();
              ifMatch.require(draft.entity(entity));
              EntityDecisions.decide(draft, entity, operation, request.actor());
              return draft.view(entity);
            });
    return writer.submit(tenant, request.once(command));
  }

  public CompletableFuture<List<BatchResult>> batch(
      TenantId tenant, List<BatchStep> steps, WriteRequest request) {
    BatchStep.requireWithinLimits(steps);

    List<BatchResult> items = new ArrayList<>();
    List<Command<Optional<Refusal>>> commands = new ArrayList<>();
    for (BatchStep step : steps) {
      Operation operation = canonical(step.operation());
      for (EntityRef entity : step.entities()) {
        Command<EntityRef> command =
            command(
                entity,
                operation,
                IfMatch.ANY,
                builder -> {
                  EntityDecisions.decide(builder.draft(), entity, operation, request.actor());
                  return entity;
                });
        commands.add(request.item(items.size(), command));
        items.add(new BatchResult(step.operation(), entity, null));
      }
    }
    if (items.isEmpty() && request.hasKey()) {
      return writer.submit(tenant, request.once(Command.shared(builder -> List.of())));
    }

    List<CompletableFuture<Optional<Refusal>>> refusals = writer.submitAll(tenant, commands);
    return Futures.all(
        IntStream.range(0, items.size())
            .mapToObj(i -> resultOf(items.get(i), refusals.get(i)))
            .toList());
  }

  /**
   * Queues all of the rows, which then succeed or fail one by one, or throws {@code overloaded}.
   * Their metadata has been through {@link #canonical(Apply)}.
   */
  public List<CompletableFuture<Applied>> importRows(
      TenantId tenant,
      List<ImportRow> rows,
      Actor actor,
      EntityDecisions.Rules rules,
      @Nullable String job) {
    return writer.submitAll(
        tenant,
        commands(
            rows,
            (draft, row) ->
                draft.importing(job, () -> EntityDecisions.importRow(draft, row, actor, rules))));
  }

  /** The request with its metadata validated and in canonical form. */
  public static Apply canonical(Apply apply) {
    JsonText metadata = apply.metadata().value();
    return metadata == null
        ? apply
        : apply.metadata(
            Json.OBJECTS
                .canonical("metadata", metadata)
                .requireAtMost("metadata", Limits.METADATA_BYTES));
  }

  /** The operation with its JSON validated and in canonical form. */
  public static Operation canonical(Operation operation) {
    if (operation instanceof Apply apply) {
      return canonical(apply);
    }
    if (operation instanceof Replace replace) {
      return new Replace(canonical(replace.with()));
    }
    if (operation instanceof PutState put) {
      return new PutState(Json.OBJECTS.canonical("state", put.state()));
    }
    return operation instanceof PatchState patch
        ? new PatchState(Json.OBJECTS.canonical("state", patch.patch()))
        : operation;
  }

  /** Whatever an entity holds can be removed. A part would change the version that is matched. */
  private static <R> Command<R> command(
      EntityRef entity, Operation operation, IfMatch ifMatch, Function<CommitBuilder, R> decision) {
    Command<R> command = Command.on(entity, operation.tags(), bytesOf(operation), decision);
    boolean removes = operation instanceof Remove || operation instanceof Forget;
    return removes && ifMatch.versions() == null ? command.divisible() : command;
  }

  /** About how much JSON it carries for each tag. */
  public static int bytesOf(Operation operation) {
    if (operation instanceof Apply apply) {
      return apply.metadata().or(JsonText.EMPTY, JsonText.EMPTY).text().length();
    }
    if (operation instanceof Replace replace) {
      return bytesOf(replace.with());
    }
    if (operation instanceof PutState put) {
      return put.state().text().length();
    }
    return operation instanceof PatchState patch ? patch.patch().text().length() : 0;
  }

  private static List<Command<Applied>> commands(
      List<ImportRow> rows, BiFunction<Draft, ImportRow, Applied> decision) {
    return rows.stream()
        .map(
            row ->
                Command.on(
                    row.entity(),
                    row.apply().tags(),
                    bytesOf(row.apply()),
                    builder -> decision.apply(builder.draft(), row)))
        .toList();
  }

  private static CompletableFuture<BatchResult> resultOf(
      BatchResult item, CompletableFuture<Optional<Refusal>> decided) {
    return decided
        .exceptionally(failure -> Optional.of(refusalOfItem(failure)))
        .thenApply(
            refusal -> new BatchResult(item.operation(), item.entity(), refusal.orElse(null)));
  }

  /** Any other failure is the whole batch's. */
  private static Refusal refusalOfItem(Throwable failure) {
    if (Failures.translate(failure) instanceof Refusal refusal
        && refusal.code() != Code.IDEMPOTENCY_KEY_REUSED) {
      return refusal;
    }
    throw new CompletionException(failure);
  }
}
