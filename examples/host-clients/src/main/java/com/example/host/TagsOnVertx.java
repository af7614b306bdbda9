package com.example.host;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.postgres.VertxPostgres;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** Tagyard on the event loops of a Vert.x application. */
public final class TagsOnVertx {
  private final Vertx vertx;
  private final Tagyard tagyard;

  private TagsOnVertx(Vertx vertx, Tagyard tagyard) {
    this.vertx = vertx;
    this.tagyard = tagyard;
  }

  /** Opening blocks, so it runs on a worker. */
  public static Future<TagsOnVertx> open(Vertx vertx, String url) {
    return vertx
        .executeBlocking(() -> Tagyard.on(VertxPostgres.open(vertx, url)).build())
        .map(tagyard -> new TagsOnVertx(vertx, tagyard));
  }

  /** Completes on the caller's context. */
  public Future<Entity> apply(String tenant, EntityRef entity, String tag) {
    var applied = tagyard.tenant(tenant).apply(entity, Apply.tags(tag));
    return Future.fromCompletionStage(applied, vertx.getOrCreateContext());
  }

  /** Closing blocks too, and leaves Vert.x running. */
  public Future<Void> close() {
    return vertx.executeBlocking(
        () -> {
          tagyard.close();
          return null;
        });
  }
}
