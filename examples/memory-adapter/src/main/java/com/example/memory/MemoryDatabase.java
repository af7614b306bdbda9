package com.example.memory;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.StoreFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Stands where a database server would. Stores share it, and hold its lock for each call. */
public final class MemoryDatabase {
  final NavigableMap<TenantId, TenantData> tenants = new TreeMap<>();
  final Map<HintKey, DueHint> hints = new HashMap<>();
  final List<Consumer<TenantId>> listeners = new CopyOnWriteArrayList<>();
  volatile int format = StoreFormat.CURRENT;

  record HintKey(TenantId tenant, String task) {
    static HintKey of(DueHint hint) {
      return new HintKey(hint.tenant(), hint.task());
    }
  }

  /** An unknown tenant reads as empty, and is not created. */
  TenantData read(TenantId tenant) {
    TenantData data = tenants.get(tenant);
    return data == null ? new TenantData() : data;
  }

  TenantData write(TenantId tenant) {
    return tenants.computeIfAbsent(tenant, unused -> new TenantData());
  }
}
