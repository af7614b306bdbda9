package dev.tagyard.engine.internal.background.erasure;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.write.AlreadyWritten;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Write;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Closes a tenant for an erasure that has an idempotency key. The erasure would take the receipt
 * with it, so that is the system's, and cannot share the commit that closes the tenant. Instead the
 * tenant is given an id, the system records that id, and only a tenant that has it is closed. So a
 * repeat never erases a later tenant of the same name, wherever the first attempt stopped.
 */
record KeyedTenantErasure(Writer writer, TenantId tenant, WriteRequest request) {
  /** Holds the id of a tenant that is to be erased, and goes with it. */
  private static final Keyspace IDENTITY = Keyspace.index(42, "identity", 0, Keyspace.Part.TEXT);

  private static final String NO_TENANT = "none";

  /** As {@link EraseTenant#close}. */
  CompletableFuture<String> close() {
    return writer
        .submit(TenantId.SYSTEM, request.ifFirst(Command.shared(builder -> true)))
        .thenCompose(
            first ->
                writer.submit(
                    tenant, request.ifFirst(Command.inAnyPhase(KeyedTenantErasure::identify))))
        .thenCompose(this::firstRecorded)
        .thenCompose(id -> writer.submit(tenant, Command.inAnyPhase(it -> closeIfSame(it, id))));
  }

  private CompletableFuture<String> firstRecorded(String id) {
    return writer
        .submit(TenantId.SYSTEM, request.step("identify").once(Command.shared(it -> id), List::of))
        .exceptionallyCompose(
            failure ->
                AlreadyWritten.idsIn(failure)
                    .map(ids -> completedFuture(ids.get(0)))
                    .orElseGet(() -> failedFuture(failure)));
  }

  private static String identify(CommitBuilder builder) {
    if (builder.base().isEmpty() || builder.base().phase() == Head.Phase.ERASING) {
      return NO_TENANT;
    }
    return idOf(builder)
        .orElseGet(
            () -> {
              String id = builder.newId();
              builder.write(List.of(Write.insert(IDENTITY.key(id), "")));
              return id;
            });
  }

  /** The version of a commit that is never made matches no tenant. */
  private static String closeIfSame(CommitBuilder builder, String id) {
    return builder.base().phase() == Head.Phase.ERASING || idOf(builder).equals(Optional.of(id))
        ? EraseTenant.close(builder)
        : builder.version();
  }

  private static Optional<String> idOf(CommitBuilder builder) {
    return builder.scan(Range.of(IDENTITY).limit(1)).stream()
        .map(key -> key.part(Keyspace.Part.TEXT))
        .findFirst();
  }
}
