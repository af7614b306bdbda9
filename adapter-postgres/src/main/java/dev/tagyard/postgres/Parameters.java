package dev.tagyard.postgres;

import dev.tagyard.domain.TenantId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the parameters of a statement while its SQL is put together. */
final class Parameters {
  private final List<@Nullable Object> values = new ArrayList<>();

  /** The tenant is always {@code $1}. */
  Parameters(TenantId tenant) {
    values.add(tenant.value());
  }

  /** Returns the placeholder that stands for {@code value}. */
  String add(@Nullable Object value) {
    values.add(value);
    return "$" + values.size();
  }

  Statement of(String sql) {
    return new Statement(sql, values, Duration.ZERO);
  }
}
