package dev.tagyard.contract.engine.file;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;

/** A store whose commits are tiny, so that a small restore takes many. */
class SmallCommits extends ForwardingStore {
  SmallCommits(Store store) {
    super(store);
  }

  @Override
  public Pace pace() {
    return new Pace(4, super.pace().duePoll(), super.pace().logPoll());
  }
}
