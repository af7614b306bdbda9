package dev.tagyard.redis;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Document;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import dev.tagyard.port.TextForm;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The repository port as commands and scripts. An empty argument stands for null. */
final class RedisRepository implements TagRepository {
  private static final String PARTITIONS_PER_PURGE = "1000";

  private final Client client;
  private final Keys keys;
  private final TenantList tenants;
  private final Committer committer;

  RedisRepository(Client client, Keys keys) {
    this.client = client;
    this.keys = keys;
    this.tenants = new TenantList(client, keys);
    this.committer = new Committer(client, keys, tenants);
  }

  @Override
  public CompletableFuture<Head> head(TenantId tenant) {
    return client
        .send(Command.HGETALL, keys.of(tenant).head(), List.of())
        .thenApply(RedisRepository::headOf);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return committer.commit(commit);
  }

  @Override
  public CompletableFuture<Head> swapClaim(
      TenantId tenant, @Nullable String expected, @Nullable String next) {
    return client
        .run(
            Script.SWAP_CLAIM,
            List.of(keys.of(tenant).head()),
            List.of(requireNonNullElse(expected, ""), requireNonNullElse(next, "")))
        .thenApply(RedisRepository::headOf);
  }

  private static Head headOf(Response hash) {
    return hash.size() == 0
        ? Head.EMPTY
        : TextForm.HEAD.read(
            hash.getKeys().stream()
                .collect(toMap(name -> name, name -> hash.get(name).toString())));
  }

  @Override
  public CompletableFuture<List<Tag>> tags(TenantId tenant, Set<TagId> ids) {
    return records(keys.of(tenant).tags(), Records.TAGS, ids);
  }

  @Override
  public CompletableFuture<List<Tag>> tagsNamed(TenantId tenant, Set<TagName> names) {
    List<String> hashes = List.of(keys.of(tenant).tagNames(), keys.of(tenant).tags());
    return Chunks.read(
            names,
            chunk ->
                client
                    .run(Script.TAGS_NAMED, hashes, chunk.stream().map(TagName::value).toList())
                    .thenApply(values -> values.stream().map(Records.TAGS::readWhole).toList()))
        .thenApply(
            tags ->
                List.copyOf(
                    tags.stream()
                        .collect(toMap(Tag::id, tag -> tag, (earlier, later) -> later))
                        .values()));
  }

  @Override
  public CompletableFuture<Map<TagId, TagCounts>> counts(TenantId tenant, Set<TagId> ids) {
    return fields(
            keys.of(tenant).counts(),
            ids,
            TagId::value,
            (id, value) -> Map.entry(id, countsOf(value)))
        .thenApply(
            counts -> counts.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private static TagCounts countsOf(Response value) {
    String[] numbers = value.toString().split(" ", 2);
    return new TagCounts(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]));
  }

  @Override
  public CompletableFuture<List<EntitySummary>> entities(TenantId tenant, Set<EntityRef> entities) {
    return records(keys.of(tenant).summaries(), Records.SUMMARIES, entities);
  }

  @Override
  public CompletableFuture<List<Tagging>> taggings(TenantId tenant, Set<TaggingKey> taggingKeys) {
    return records(keys.of(tenant).taggings(), Records.TAGGINGS, taggingKeys);
  }

  @Override
  public CompletableFuture<List<ScanKey>> scan(TenantId tenant, Range range) {
    return Scans.read(client, keys.of(tenant), range);
  }

  @Override
  public CompletableFuture<Optional<Document>> document(TenantId tenant, String kind, String id) {
    return records(keys.of(tenant).documents(), Records.DOCUMENTS, Set.of(List.of(kind, id)))
        .thenApply(found -> found.stream().findFirst());
  }

  @Override
  public CompletableFuture<List<Document>> documents(
      TenantId tenant, String kind, @Nullable String afterId, int limit) {
    String low = Scans.lowest(List.of(kind), afterId == null ? null : Bound.excluding(afterId));
    return client
        .run(
            Script.LIST_DOCUMENTS,
            documentKeys(tenant),
            List.of(low, Scans.beyond(List.of(kind), null), Integer.toString(limit)))
        .thenApply(values -> values.stream().map(Records.DOCUMENTS::readWhole).toList());
  }

  @Override
  public CompletableFuture<Boolean> swapDocument(TenantId tenant, Change<Document> change) {
    return client
        .run(
            Script.SWAP_DOCUMENT,
            documentKeys(tenant),
            List.of(
                Records.DOCUMENTS.field(change.latest()),
                valueOf(change.before()),
                valueOf(change.after())))
        .thenApply(swapped -> swapped.toInteger() == 1);
  }

  private List<String> documentKeys(TenantId tenant) {
    return List.of(keys.of(tenant).documents(), keys.of(tenant).documentIds());
  }

  private static String valueOf(@Nullable Document document) {
    return document == null ? "" : Records.DOCUMENTS.value(document);
  }

  @Override
  public CompletableFuture<List<TenantId>> tenants(@Nullable TenantId after, int limit) {
    return tenants.page(after, limit);
  }

  @Override
  public CompletableFuture<Void> markDue(DueHint hint) {
    return client
        .run(Script.MARK_DUE, keys.due(), List.of(idOf(hint), millis(hint.at()), hint.token()))
        .thenAccept(unused -> {});
  }

  @Override
  public CompletableFuture<List<DueHint>> due(Instant until, int limit) {
    return client
        .run(Script.LIST_DUE, keys.due(), List.of(millis(until), Integer.toString(limit)))
        .thenApply(hints -> hints.stream().map(RedisRepository::hintOf).toList());
  }

  @Override
  public CompletableFuture<Void> postponeDue(DueHint seen, @Nullable Instant next) {
    return client
        .run(Script.POSTPONE_DUE, keys.due(), List.of(idOf(seen), seen.token(), millis(next)))
        .thenAccept(unused -> {});
  }

  private static String idOf(DueHint hint) {
    return FlatKeys.join(List.of(hint.tenant().value(), hint.chore()));
  }

  private static DueHint hintOf(Response hint) {
    List<String> id = FlatKeys.split(hint.get(0).toString());
    return new DueHint(
        new TenantId(id.get(0)),
        id.get(1),
        Instant.ofEpochMilli(hint.get(1).toLong()),
        hint.get(2).toString());
  }

  private static String millis(@Nullable Instant time) {
    return time == null ? "" : Long.toString(time.toEpochMilli());
  }

  @Override
  public CompletableFuture<Boolean> purge(TenantId tenant, String version) {
    TenantKeys own = keys.of(tenant);
    List<String> arguments =
        List.of(
            version, Integer.toString(own.prefix().length()), Integer.toString(own.fixed().size()));
    return client
        .send(Command.SRANDMEMBER, own.partitions(), List.of(PARTITIONS_PER_PURGE))
        .thenApply(
            names ->
                Stream.concat(own.fixed().stream(), names.stream().map(name -> own.prefix() + name))
                    .toList())
        .thenCompose(doomed -> client.run(Script.PURGE, doomed, arguments))
        .thenCompose(
            gone ->
                gone.toInteger() == 1
                    ? tenants.unlistIfHeadless(tenant).thenApply(unused -> true)
                    : CompletableFuture.completedFuture(false));
  }

  private <K, T> CompletableFuture<List<T>> records(
      String hash, Records<K, T> records, Set<K> wanted) {
    return fields(hash, wanted, records.fieldOf(), records::read);
  }

  /** Reads those of the wanted fields that a hash has. */
  private <K, T> CompletableFuture<List<T>> fields(
      String hash, Set<K> wanted, Function<K, String> fieldOf, BiFunction<K, Response, T> reader) {
    return Chunks.read(
        wanted,
        chunk ->
            client
                .send(Command.HMGET, hash, chunk.stream().map(fieldOf).toList())
                .thenApply(
                    values ->
                        IntStream.range(0, chunk.size())
                            .filter(index -> values.get(index) != null)
                            .mapToObj(index -> reader.apply(chunk.get(index), values.get(index)))
                            .toList()));
  }
}
