package dev.tagyard.app.load;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.MemoryHold;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls a node takes on. Calls at work share one capacity. Long polls and streams,
 * which mostly wait, share another. The bytes of both count in the engine's memory budget.
 */
public final class Admission {

  private final Shares calls;
  private final Shares streams;
  private final Function<TenantId, MemoryHold> memory;

  public Admission(int calls, int streams, Function<TenantId, MemoryHold> memory) {
    this.memory = memory;
    this.calls = new Shares(calls);
    this.streams = new Shares(streams);
  }

  public Shares calls() {
    return calls;
  }

  public Shares streams() {
    return streams;
  }

  /** Takes on one call, or throws {@code overloaded}. */
  public Ticket admit(TenantId tenant) {
    if (!calls.tryTake(tenant)) {
      throw overloaded(tenant, "calls");
    }
    return new Ticket(tenant);
  }

  private static Refusal overloaded(TenantId tenant, String what) {
    return Code.OVERLOADED.refusal(
        "tenant %s has its whole share of this node's %s under way; nothing was written, so make fewer at once",
        Text.quote(tenant.value()), what);
  }

  /** One call's hold on the node, until it is closed. */
  public final class Ticket {
    private final TenantId tenant;
    private final MemoryHold hold;

    /** Where the call has its place; null once it is closed. */
    private @Nullable Shares place = calls;

    private Ticket(TenantId tenant) {
      this.tenant = tenant;
      this.hold = memory.apply(tenant);
    }

    public MemoryHold memory() {
      return hold;
    }

    /** Moves the call among those that wait, or throws {@code overloaded}. */
    public synchronized void startWaiting() {
      if (place == calls) {
        if (!streams.tryTake(tenant)) {
          throw overloaded(tenant, "streams and long polls");
        }
        calls.release(tenant);
        place = streams;
      }
    }

    public synchronized void close() {
      if (place != null) {
        place.release(tenant);
        place = null;
        hold.close();
      }
    }
  }
}
