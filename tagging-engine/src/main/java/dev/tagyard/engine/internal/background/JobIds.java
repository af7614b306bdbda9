package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.Ids;
import io.azam.ulidj.ULID;
import java.time.Instant;
import java.util.regex.Pattern;

/** A job's id is a ULID after a prefix, so ids sort by when their jobs were created. */
public final class JobIds {
  public static final String REGEX = Job.ID_PREFIX + "[0-7][0-9A-HJKMNP-TV-Z]{25}";

  private static final Pattern FORM = Pattern.compile(REGEX);

  private JobIds() {}

  public static boolean hasForm(String text) {
    return FORM.matcher(text).matches();
  }

  /** Takes an id, or a {@link #boundary}. */
  public static Instant timeOf(String id) {
    if (!hasForm(id)) {
      throw Code.INVALID_REQUEST.refusal("%s is not a job's id", Text.quote(id));
    }
    return Ids.timeOf(id.substring(Job.ID_PREFIX.length()));
  }

  /** Sorts just before the ids of the jobs that were created at a time. */
  public static String boundary(Instant time) {
    return Job.ID_PREFIX + ULID.generate(time.toEpochMilli(), new byte[ULID.ENTROPY_LENGTH]);
  }
}
