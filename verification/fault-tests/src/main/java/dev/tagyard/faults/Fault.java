package dev.tagyard.faults;

import dev.tagyard.faults.cluster.StoreKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The harm that a run does. */
enum Fault {
  KILL_NODE(3),
  KILL_STORE(2),
  FAIL_OVER(2),
  /** Rare, because it lasts longest. */
  PAUSE_NODE(1),
  LOSE_STORE_REPLIES(3),
  LOSE_CLIENT_REPLIES(2),
  SKEW_CLOCK(3),
  WRONG_YEAR(2);

  private final int weight;

  Fault(int weight) {
    this.weight = weight;
  }

  boolean appliesTo(StoreKind store) {
    return switch (this) {
      case KILL_STORE -> store.canBeKilled();
      case LOSE_STORE_REPLIES -> store.canBeProxied();
      case FAIL_OVER -> store == StoreKind.POSTGRESQL_STANDBY;
      case WRONG_YEAR -> store.hasAClock();
      default -> true;
    };
  }

  /** Whether its node takes no writes meanwhile. */
  boolean downsANode() {
    return this == KILL_NODE || this == PAUSE_NODE || this == WRONG_YEAR;
  }

  /** Each kind once, and then each by its weight, shuffled. */
  static List<Fault> deal(List<Fault> kinds, int count, Random random) {
    List<Fault> dealt = new ArrayList<>(kinds);
    Collections.shuffle(dealt, random);
    List<Fault> deck = new ArrayList<>();
    kinds.forEach(kind -> deck.addAll(Collections.nCopies(kind.weight, kind)));
    while (dealt.size() < count) {
      Collections.shuffle(deck, random);
      dealt.addAll(deck);
    }
    return List.copyOf(dealt.subList(0, count));
  }
}
