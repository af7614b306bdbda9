package dev.tagyard.engine.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.port.Head;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tenants' settings, by version. */
final class SettingsCache {
  /** Every node holds all system tags, so there is a limit to them. */
  private static final TenantPolicy SYSTEM_POLICY =
      TenantPolicy.DEFAULT.customTags(CustomTags.DECLARED).maxTags(10_000);

  private static final int ENTRY_BYTES = 1_000;

  /** A compiled condition is much larger than its text. */
  private static final int BYTES_PER_CHARACTER = 20;

  private final DocumentStore documents;
  private final Executor workers;

  private final TenantPolicy defaults;
  private final Settings unset;
  private final Cache<Key, Settings> entries =
      Caffeine.newBuilder()
          .maximumWeight(HeapShare.SETTINGS_CACHE.bytes())
          .<Key, Settings>weigher(
              (key, settings) -> ENTRY_BYTES + BYTES_PER_CHARACTER * settings.characters())
          .executor(Runnable::run)
          .build();

  private final SharedCalls<Key, Settings> loads =
      new SharedCalls<>(key -> cachedOr(key, this::load));

  private record Key(TenantId tenant, String version) {}

  SettingsCache(DocumentStore documents, Executor workers, TenantPolicy defaults) {
    this.documents = documents;
    this.workers = workers;

    this.defaults = defaults;
    this.unset = new Settings(TenantId.SYSTEM, List.of(), defaults);
  }

  /** The settings of a tenant that has none of its own. */
  Settings unset() {
    return unset;
  }

  CompletableFuture<Settings> of(TenantId tenant, Head head) {
    if (head.settingsVersion().isEmpty()) {
      return completedFuture(
          tenant.isSystem() ? new Settings(tenant, List.of(), SYSTEM_POLICY) : unset);
    }
    return cachedOr(new Key(tenant, head.settingsVersion()), loads::get);
  }

  private CompletableFuture<Settings> cachedOr(
      Key key, Function<Key, CompletableFuture<Settings>> loader) {
    Settings cached = entries.getIfPresent(key);
    return cached != null ? completedFuture(cached) : loader.apply(key);
  }

  private CompletableFuture<Settings> load(Key key) {
    return Futures.all(
            Stream.of(DocumentKind.values())
                .filter(DocumentKind::isSetting)
                .map(kind -> documents.readAll(kind, key.tenant()))
                .toList())
        .thenApplyAsync(
            kinds -> {
              var settings =
                  new Settings(
                      key.tenant(),
                      kinds.stream().flatMap(List::stream).toList(),
                      key.tenant().isSystem() ? SYSTEM_POLICY : defaults);
              entries.put(key, settings);
              return settings;
            },
            workers);
  }
}
