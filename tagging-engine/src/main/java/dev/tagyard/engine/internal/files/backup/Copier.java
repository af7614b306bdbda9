package dev.tagyard.engine.internal.files.backup;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.StoreFollower;
import dev.tagyard.engine.file.TenantCopy;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Copies every tenant from one store to another, in passes. A tenant that fails does not stop the
 * others.
 */
public final class Copier implements StoreFollower {
  private final StoreHandle source;
  private final StoreHandle target;
  private final Progress progress;
  private final boolean follows;

  /** Each tenant's progress, for as long as it may be needed again. */
  private final Map<TenantId, TenantCopier> copiers = new HashMap<>();

  private Copier(StoreHandle source, StoreHandle target, Progress progress, boolean follows) {
    this.source = source;
    this.target = target;
    this.progress = progress;
    this.follows = follows;
  }

  /** A copier for a single pass. It leaves alone any complete tenant in the target. */
  public static Copier once(StoreHandle source, StoreHandle target, Progress progress) {
    return new Copier(source, target, progress, false);
  }

  /** A copier for repeated passes. It also updates the tenants that an earlier copy left. */
  public static Copier following(StoreHandle source, StoreHandle target, Progress progress) {
    return new Copier(source, target, progress, true);
  }

  @Override
  public Lag catchUp(Consumer<TenantCopy> report) {
    var pass = new Pass(report);
    StoredTenant.forEachId(source.repository(), pass::visit);
    if (follows) {
      // This finds the tenants that were erased in the source.
      StoredTenant.forEachId(target.repository(), pass::visit);
    }
    return new Lag(pass.events, pass.failures);
  }

  private final class Pass {
    private final Consumer<TenantCopy> report;
    private final Set<TenantId> visited = new HashSet<>();
    private long events;
    private int failures;

    Pass(Consumer<TenantCopy> report) {
      this.report = report;
    }

    void visit(TenantId tenant) {
      if (follows && !visited.add(tenant)) {
        return;
      }
      progress.advanced(tenant, 0);
      TenantCopier copier =
          follows || tenant.isSystem()
              ? copiers.computeIfAbsent(tenant, this::start)
              : start(tenant);
      Optional<TenantCopy> before = copier.status();
      events += copier.run(() -> refreshSystem(tenant));
      copier.status().filter(status -> !before.equals(Optional.of(status))).ifPresent(report);
      failures += copier.hasFailed() ? 1 : 0;
    }

    private TenantCopier start(TenantId tenant) {
      return new TenantCopier(source, target, tenant, progress, follows);
    }

    /**
     * Updates the copy of the system first, since the tenant that was just read may use a newer
     * system tag.
     */
    private void refreshSystem(TenantId tenant) {
      if (!tenant.isSystem()) {
        TenantCopier system = requireNonNull(copiers.get(TenantId.SYSTEM));
        if (!system.hasFailed() && system.isBehind()) {
          events += system.run(() -> {});
        }
        if (follows && system.hasFailed()) {
          throw Code.PRECONDITION_FAILED.refusal(
              "it cannot be followed without the system's records");
        }
      }
    }
  }
}
