package dev.tagyard.app.api;

import dev.tagyard.api.TenantApi;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Principal;
import dev.tagyard.app.http.Role;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The checks of a role that depend on what a request holds. */
final class Permissions {
  static final String ERASE = "erase";

  private Permissions() {}

  /**
   * Restricts an operation to what the caller may do. A role below writer may change only its own
   * taggings.
   */
  static Operation restrict(Operation operation, Principal caller) {
    if (caller.role().includes(Role.WRITER)) {
      return operation;
    }
    if (operation instanceof Apply apply) {
      requireOwn(apply.tagger(), caller);
    } else if (operation instanceof Replace replace) {
      requireOwn(replace.with().tagger(), caller);
    } else if (operation instanceof Remove remove) {
      requireOwn(remove.tagger(), caller);
      return remove.by(caller.name());
    } else {
      caller.require(Role.WRITER, "writing state or deleting an entity");
    }
    return operation;
  }

  /**
   * Runs the permitted steps, and returns their results and the others' refusals in the original
   * order.
   */
  static CompletionStage<List<BatchResult>> batch(
      TenantApi tenant, List<BatchStep> steps, Principal caller) {
    BatchStep.requireWithinLimits(steps);
    List<BatchStep> allowed = new ArrayList<>();
    List<Optional<BatchResult>> refused = new ArrayList<>();
    for (BatchStep step : steps) {
      try {
        allowed.add(new BatchStep(restrict(step.operation(), caller), step.entities()));
        step.entities().forEach(entity -> refused.add(Optional.empty()));
      } catch (Refusal forbidden) {
        step.entities()
            .forEach(
                entity ->
                    refused.add(Optional.of(new BatchResult(step.operation(), entity, forbidden))));
      }
    }
    return tenant
        .batch(allowed)
        .thenApply(List::iterator)
        .thenApply(done -> refused.stream().map(result -> result.orElseGet(done::next)).toList());
  }

  /** Whether a deletion is to be an erasure, which only an admin may ask for. */
  static boolean erases(Call call) {
    boolean erases = call.query().flag(ERASE);
    if (erases) {
      call.caller().require(Role.ADMIN, "an erasure");
    }
    return erases;
  }

  /** Hides the entity's state from a role below writer. */
  static Entity visible(Entity entity, Principal caller) {
    return caller.role().includes(Role.WRITER)
        ? entity
        : new Entity(
            entity.ref(),
            entity.tags(),
            null,
            entity.updatedAt(),
            entity.latestEventId(),
            entity.version());
  }

  static DetailedEntity visible(DetailedEntity detailed, Principal caller) {
    return new DetailedEntity(
        visible(detailed.entity(), caller), detailed.taggings(), detailed.moreTaggings());
  }

  private static void requireOwn(@Nullable Tagger tagger, Principal caller) {
    if (tagger != null && !tagger.id().equals(caller.name())) {
      caller.require(Role.WRITER, "acting for the tagger " + Text.quote(tagger.id()));
    }
  }
}
