package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.port.StoreKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One write that a caller has asked for. If it has an idempotency key, its commands look for its
 * {@link Receipt}, and store that in their own commit. Without a key, they run as they are.
 */
public final class WriteRequest {
  private record Keyed(RequestKey key, StoreKey receipt, String hash) {}

  private final Actor actor;
  private final @Nullable Keyed keyed;
  private volatile boolean lookedUp;

  private WriteRequest(Actor actor, @Nullable Keyed keyed) {
    this.actor = actor;
    this.keyed = keyed;
  }

  public static WriteRequest unkeyed(Actor actor) {
    return new WriteRequest(actor, null);
  }

  /** Two requests are the same if their actors and their {@code parts} are. */
  public static WriteRequest keyed(Actor actor, RequestKey key, List<String> parts) {
    return new WriteRequest(
        actor, new Keyed(key, key.receipt(""), key.hashOf(List.of(actor.id(), key.hashOf(parts)))));
  }

  public Actor actor() {
    return actor;
  }

  public boolean hasKey() {
    return keyed != null;
  }

  /** Whether a command has looked for its receipt. */
  public boolean wasLookedUp() {
    return lookedUp;
  }

  /** An earlier step of a write that takes several commits, with a receipt of its own. */
  public WriteRequest step(String name) {
    return keyed == null
        ? this
        : new WriteRequest(actor, new Keyed(keyed.key(), keyed.key().receipt(name), keyed.hash()));
  }

  public Optional<RequestKey> key() {
    return Optional.ofNullable(keyed).map(Keyed::key);
  }

  /**
   * The command that completes the write. It fails with {@link AlreadyWritten} for a repeat.
   *
   * @param ids picks the generated ids that a repeat's reply is made from. They are stored, so none
   *     may be a caller's own text.
   */
  public <R> Command<R> once(Command<R> command, Function<R, List<String>> ids) {
    if (keyed == null) {
      return command;
    }
    return ifFirst(
        command.deciding(
            builder -> {
              R result = command.decision().apply(builder);
              builder
                  .receipts()
                  .put(keyed.receipt(), keyed.hash(), ids.apply(result), Receipt.Items.NONE);
              return result;
            }));
  }

  /** The same, for a write whose reply needs no id. */
  public <R> Command<R> once(Command<R> command) {
    return once(command, result -> List.of());
  }

  /** Fails as {@link #once} would for a key that has been used, and writes nothing. */
  public <R> Command<R> ifFirst(Command<R> command) {
    return keyed == null
        ? command
        : command
            .reading(List.of(keyed.receipt()))
            .deciding(
                builder -> {
                  requireFirst(builder);
                  return command.decision().apply(builder);
                });
  }

  /**
   * One item of a batch, whose result is its refusal, if that is final. A refusal is remembered
   * too, since the later items may have removed its cause.
   */
  Command<Optional<Refusal>> item(int position, Command<?> command) {

    if (keyed == null) {
      return command.deciding(builder -> attempt(builder, command));
    }
    return command
        .reading(List.of(keyed.receipt()))
        .deciding(
            builder -> {
              Receipt.Items items = receipt(builder).map(Receipt::items).orElse(Receipt.Items.NONE);
              if (items.decided().get(position)) {
                return items.refusalOf(position).map(WriteRequest::refusedBefore);
              }
              Optional<Refusal> refusal = attempt(builder, command);
              Receipt.Items more = items.with(position, refusal.map(Refusal::code).orElse(null));
              builder.receipts().put(keyed.receipt(), keyed.hash(), List.of(), more);
              return refusal;
            });
  }

  private static Optional<Refusal> attempt(CommitBuilder builder, Command<?> command) {
    CommitBuilder.Savepoint savepoint = builder.savepoint();
    try {
      Object unused = command.decision().apply(builder);
      return Optional.empty();
    } catch (Refusal refusal) {
      if (refusal.code().isTransient()) {
        throw refusal;
      }
      builder.rollBackTo(savepoint);
      return Optional.of(refusal);
    }
  }

  private void requireFirst(CommitBuilder builder) {
    Optional<Receipt> receipt = receipt(builder);
    if (receipt.isPresent()) {
      throw new AlreadyWritten(receipt.get().ids());
    }
  }

  /** Refuses a key that another request has used. */
  private Optional<Receipt> receipt(CommitBuilder builder) {
    if (keyed == null) {
      return Optional.empty();
    }
    Optional<Receipt> receipt = builder.receipts().find(keyed.receipt());
    lookedUp = true;
    if (receipt.isPresent() && !receipt.get().request().equals(keyed.hash())) {
      throw Code.IDEMPOTENCY_KEY_REUSED.refusal(
          "this idempotency key was used for another request in the last %d hours; give each write a new key",
          Receipts.LIFETIME.toHours());
    }
    return receipt;
  }

  /** The first detail may name an entity or a tagger, so it was not stored. */
  private static Refusal refusedBefore(Code code) {
    return code.refusal(
        "this item was refused when the batch was first sent; send it with a new idempotency key to try again");
  }
}
