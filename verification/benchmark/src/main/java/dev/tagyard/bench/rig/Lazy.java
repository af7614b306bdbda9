package dev.tagyard.bench.rig;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first needed. */
public final class Lazy<T> {
  private final Supplier<T> maker;
  private @Nullable T value;

  public Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  public T get() {
    if (value == null) {
      value = maker.get();
    }
    return value;
  }

  public Optional<T> ifMade() {
    return Optional.ofNullable(value);
  }
}
