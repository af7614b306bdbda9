package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a write depend on the entity's {@link Entity#version}.
 *
 * @param versions one of which it must have; null for any
 */
public record IfMatch(@Nullable Set<String> versions) {
  public static final IfMatch ANY = new IfMatch(null);

  public static IfMatch version(String version) {
    return new IfMatch(Set.of(version));
  }

  /** Refuses an entity that has moved on. */
  @Internal
  public void require(EntitySummary entity) {
    if (versions != null && !versions.contains(entity.version())) {
      throw Code.PRECONDITION_FAILED.refusal(
          "%s has changed, and its version is now %s; read it and try again",
          Text.quote(entity.entity().toString()), entity.version());
    }
  }
}
