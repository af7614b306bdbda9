package dev.tagyard.engine.webhook;

import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.EventTypes;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A webhook, and how far it has got.
 *
 * @param tags their names as they now are; empty for no filter
 * @param position the last event that it delivered or skipped. A system webhook has one in each
 *     tenant, so it is null unless a tenant was named; likewise {@code lag}.
 * @param lag how many events come after its position, whether or not they match
 * @param lastError why the latest attempt failed, or why it paused itself; null after a success
 */
public record Webhook(
    String id,
    WebhookUrl url,
    WebhookContentType contentType,
    EventTypes types,
    List<TagName> tags,
    @Nullable Effect effect,
    boolean paused,
    @Nullable Long position,
    @Nullable Long lag,
    @Nullable String lastError,
    Instant createdAt) {
  public static final String ID_PREFIX = "whk_";
}
