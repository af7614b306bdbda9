package dev.tagyard.dynamodb;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Commit;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Translates a commit's writes and events into the actions of transactions. */
final class CommitActions {
  private CommitActions() {}

  /** All but the head. Events come last, so a journalled commit shows them as it ends. */
  static List<Action> of(Commit commit, List<Write> writes) {
    TenantId tenant = commit.tenant();
    List<Action> actions = new ArrayList<>();
    if (commit.base().isEmpty()) {
      actions.add(Action.put(Item.at(Layout.listing(tenant))));
    }
    Map<StoreKey, String> replaced = commit.changes().replacedValues();
    for (Write write : writes) {
      Item before = Layout.itemOf(tenant, write.key(), replaced.getOrDefault(write.key(), ""));
      actions.add(of(tenant, write).replacing(before));
    }
    commit.events().forEach(event -> actions.add(Action.put(EventLog.itemOf(tenant, event))));
    return actions;
  }

  static Action of(TenantId tenant, Write write) {
    Item item = Layout.itemOf(tenant, write.key(), write.value());
    return write.isDelete() ? Action.delete(item) : Action.put(item);
  }
}
