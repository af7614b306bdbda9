package dev.tagyard.app.load;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;

/**
 * Decides which calls a node takes on. Calls at work share one capacity, in which a large one
 * counts as several. Long polls and streams, which mostly wait, share another.
 */
public final class Admission {
  /** The memory that one call is reckoned to hold. */
  public static final int CALL_BYTES = 32 * 1024;

  private final Shares calls;
  private final Shares streams;

  public Admission(int calls, int streams) {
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
  public Ticket admit(String tenant) {
    var ticket = new Ticket(tenant);
    ticket.grow(1);
    return ticket;
  }

  /** One call's hold on the node, until it is closed. */
  public final class Ticket {
    private final String tenant;
    private long weight;
    private boolean waiting;
    private boolean closed;

    private Ticket(String tenant) {
      this.tenant = tenant;
    }

    /** Has the call count as {@code more} further ones, or throws {@code overloaded}. */
    public void grow(long more) {
      if (!tryGrow(more)) {
        throw overloaded("calls");
      }
    }

    /** As {@link #grow}, but returns false if there is no room. */
    public synchronized boolean tryGrow(long more) {
      // However large a call is, an idle node takes it.
      long amount = Math.min(more, calls.capacity() / 2 - weight);
      if (closed || amount <= 0) {
        return true;
      }
      boolean taken = calls.tryTake(tenant, amount);
      if (taken) {
        weight += amount;
      }
      return taken;
    }

    /** Moves the call among those that wait, or throws {@code overloaded}. */
    public synchronized void startWaiting() {
      if (closed || waiting) {
        return;
      }
      if (!streams.tryTake(tenant, 1)) {
        throw overloaded("streams and long polls");
      }
      waiting = true;
      releaseWeight();
    }

    public synchronized void close() {
      releaseWeight();
      if (waiting) {
        streams.release(tenant, 1);
      }
      waiting = false;
      closed = true;
    }

    private void releaseWeight() {
      calls.release(tenant, weight);
      weight = 0;
    }

    private Refusal overloaded(String what) {
      return Code.OVERLOADED.refusal(
          "tenant %s has its whole share of this node's %s under way; nothing was written, so make fewer at once",
          Text.quote(tenant), what);
    }
  }
}
