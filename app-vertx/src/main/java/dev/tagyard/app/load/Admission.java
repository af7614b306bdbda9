package dev.tagyard.app.load;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.MemoryHold;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Admission control. Ordinary calls share one limit. Long polls and streams, which mostly wait,
 * share another. The memory of both counts against the engine's budget.
 */
public final class Admission {

  private final FairShareLimiter calls;
  private final FairShareLimiter streams;
  private final Function<TenantId, MemoryHold> memory;

  public Admission(int calls, int streams, Function<TenantId, MemoryHold> memory) {
    this.memory = memory;
    this.calls = new FairShareLimiter(calls);
    this.streams = new FairShareLimiter(streams);
  }

  public FairShareLimiter calls() {
    return calls;
  }

  public FairShareLimiter streams() {
    return streams;
  }

  /** Admits one call, or throws {@code overloaded}. */
  public Permit admit(TenantId tenant) {
    if (!calls.tryAcquire(tenant)) {
      throw overloaded(tenant, "calls");
    }
    return new Permit(tenant);
  }

  private static Refusal overloaded(TenantId tenant, String what) {
    return Code.OVERLOADED.refusal(
        "tenant %s has its whole share of this node's %s under way; nothing was written, so make fewer at once",
        Text.quote(tenant.value()), what);
  }

  /** One admitted call's slot and memory, until it is closed. */
  public final class Permit {
    private final TenantId tenant;
    private final MemoryHold hold;

    /** The limiter in which the call holds a slot; null once it is closed. */
    private @Nullable FairShareLimiter limiter = calls;

    private Permit(TenantId tenant) {
      this.tenant = tenant;
      this.hold = memory.apply(tenant);
    }

    public MemoryHold memory() {
      return hold;
    }

    /**
     * Moves the call from the limit on calls to the limit on streams, or throws {@code overloaded}.
     */
    public synchronized void startWaiting() {
      if (limiter == calls) {
        if (!streams.tryAcquire(tenant)) {
          throw overloaded(tenant, "streams and long polls");
        }
        calls.release(tenant);
        limiter = streams;
      }
    }

    public synchronized void close() {
      if (limiter != null) {
        limiter.release(tenant);
        limiter = null;
        hold.close();
      }
    }
  }
}
