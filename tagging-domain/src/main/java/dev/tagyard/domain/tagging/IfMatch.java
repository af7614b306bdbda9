package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Text;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a write depend on the version of the entity, tag, rule or policy that it changes. It is
 * checked in the write's commit.
 *
 * @param versions the acceptable versions, if the record exists; null accepts any
 * @param orAbsent whether the write also goes ahead if the record does not exist
 */
public record IfMatch(@Nullable Set<String> versions, boolean orAbsent) {
  public static final IfMatch ANY = new IfMatch(null, true);

  /** Only replaces a rule. */
  public static final IfMatch PRESENT = new IfMatch(null, false);

  /** Only creates a rule. */
  public static final IfMatch ABSENT = new IfMatch(Set.of(), true);

  public static IfMatch version(String version) {
    return new IfMatch(Set.of(version), false);
  }

  /** Refuses the write unless the entity has an acceptable version. */
  @Internal
  public void require(EntitySummary entity) {
    if (versions != null) {
      require(Text.quote(entity.entity().toString()), entity.version());
    }
  }

  /** Refuses the write unless the version is acceptable. A null version means an absent record. */
  @Internal
  public void require(String what, @Nullable String version) {
    if (version == null && !orAbsent) {
      throw Code.PRECONDITION_FAILED.refusal("%s does not exist; create it", what);
    }
    if (version != null && versions != null && !versions.contains(version)) {
      throw Code.PRECONDITION_FAILED.refusal(
          "%s %s, and its version is now %s; read it and try again",
          what, equals(ABSENT) ? "exists already" : "has changed", version);
    }
  }
}
