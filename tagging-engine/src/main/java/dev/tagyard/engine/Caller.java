package dev.tagyard.engine;

import dev.tagyard.domain.IdempotencyKey;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.write.RequestKey;
import org.jspecify.annotations.Nullable;

/** Who writes to a tenant or to the system, and under which idempotency key. */
record Caller(Engine engine, TenantId owner, Actor actor, @Nullable RequestKey key) {
  static Caller anonymous(Engine engine, TenantId owner) {
    return new Caller(engine, owner, Actor.ANONYMOUS, null);
  }

  Caller as(String name) {
    return new Caller(engine, owner, Actor.caller(name), key);
  }

  Caller withKey(String text) {
    return new Caller(engine, owner, actor, new RequestKey(owner, actor, new IdempotencyKey(text)));
  }

  /** Begins a write. Its name is hashed into stored receipts, so it never changes. */
  WriteCall write(String name) {
    return new WriteCall(this, name);
  }
}
