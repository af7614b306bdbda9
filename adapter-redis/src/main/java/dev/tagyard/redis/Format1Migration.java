package dev.tagyard.redis;

import static dev.tagyard.redis.Client.await;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.MigrationProgress;
import dev.tagyard.redis.WriteBatch.Operation;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns format 1 into format 2 in place, a tenant at a time. It blocks.
 *
 * <p>It first fences off format-1 nodes, so that the old data stays still. Then each step removes
 * some of that data and writes its replacement, in one script. So what is left is the work still to
 * do, for this node, for another at the same time, or after a crash.
 */
final class Format1Migration {
  private static final int BATCH = 500;

  /** For entities and documents, which can be large. */
  private static final int SMALL_BATCH = 100;

  private static final String FIRST_CURSOR = "0";

  private final Client client;
  private final Keys keys;
  private final TenantList tenants;
  private final MigrationProgress progress = new MigrationProgress(1);

  Format1Migration(Client client, Keys keys) {
    this.client = client;
    this.keys = keys;
    this.tenants = new TenantList(client, keys);
  }

  /** The empty keys that fence a migrated tenant, beside its head. */
  static List<String> fenceKeys(TenantKeys tenant) {
    return List.of(tenant.prefix() + "documents", tenant.prefix() + "floor");
  }

  void run() {
    fenceSharedKeys();
    await(client.discover()).forEach(this::listMissingTenants);
    migrate(TenantId.SYSTEM); // Nodes write its documents even while it has no head.
    List<TenantId> page = await(tenants.page(null, BATCH));
    while (!page.isEmpty()) {
      page.forEach(this::migrate);
      page = await(tenants.page(page.get(page.size() - 1), BATCH));
    }
    progress.finish();
  }

  /** After this, a format-1 node can neither start a tenant nor touch the hints. */
  private void fenceSharedKeys() {
    List<String> renames =
        List.of(
            keys.shared("tenants"), keys.tenants(),
            keys.shared("due"), keys.hints().get(0),
            keys.shared("due-tokens"), keys.hints().get(1));
    await(client.run(Script.FENCE, renames, List.of("SET", "SET", "SET")));
  }

  /** Format 1 could leave a tenant off its list, and documents need no head. */
  private void listMissingTenants(Address primary) {
    var tenantKey = Pattern.compile(Pattern.quote(keys.prefix()) + ":\\{([^}]+)}:(head|documents)");
    scan(
        cursor ->
            client.sendTo(
                primary,
                Request.cmd(Command.SCAN)
                    .arg(cursor)
                    .arg("MATCH")
                    .arg(keys.prefix() + ":{*")
                    .arg("COUNT")
                    .arg(BATCH)
                    .arg("TYPE")
                    .arg("hash")),
        names ->
            names.stream()
                .map(name -> tenantKey.matcher(name.toString()))
                .filter(Matcher::matches)
                .map(name -> new TenantId(name.group(1)))
                .filter(tenant -> !await(tenants.contains(tenant)))
                .forEach(tenant -> await(tenants.add(tenant, UUID.randomUUID().toString()))));
  }

  private void migrate(TenantId id) {
    TenantKeys tenant = keys.of(id);
    String prefix = tenant.prefix();
    String oldHead = prefix + "format-1-head";
    String oldDocuments = prefix + "format-1-documents";
    List<String> renames =
        List.of(
            tenant.head(),
            oldHead,
            prefix + "documents",
            oldDocuments,
            prefix + "floor",
            tenant.eventFloor());
    await(client.run(Script.FENCE, renames, List.of("SET", "SET", "SADD")));

    // The indexes follow from the records. Dropping them first makes room for the new ones.
    dropIndexes(id);
    moveEvents(id);
    moveRecords(id, prefix + "tags", BATCH, Format1Records::tags);
    moveRecords(id, prefix + "counts", BATCH, Format1Records::counts);
    moveRecords(id, prefix + "summaries", SMALL_BATCH, Format1Records::entities);
    moveRecords(id, prefix + "taggings", BATCH, Format1Records::taggings);
    moveRecords(id, oldDocuments, SMALL_BATCH, Format1Records::documents);
    Stream.of("tag-names", "document-ids", "log")
        .forEach(name -> await(client.send(Command.UNLINK, prefix + name, List.of())));
    moveHead(id, oldHead);
  }

  private void dropIndexes(TenantId id) {
    String prefix = keys.of(id).prefix();
    String directory = prefix + "partitions";
    scan(
        cursor -> client.send(Command.SSCAN, directory, List.of(cursor, "COUNT", BATCH)),
        page -> {
          List<String> names = page.stream().map(Response::toString).toList();
          var batch = new WriteBatch(directory);
          names.forEach(name -> batch.add(Operation.UNLINK, prefix + name));
          replace("SREM", names, batch);
          progress.advance("the old indexes of " + id, 0);
        });
  }

  /** Each batch starts at the first entry, so nodes that race cut the same blocks. */
  private void moveEvents(TenantId id) {
    String log = keys.of(id).prefix() + "log";
    while (true) {
      List<Envelope> events =
          await(client.send(Command.XRANGE, log, List.of("-", "+", "COUNT", BATCH))).stream()
              .map(Format1Records::event)
              .toList();
      if (events.isEmpty()) {
        return;
      }
      var batch = new WriteBatch(log);
      RedisLog.addEvents(keys.of(id), events, batch);
      replace("XTRIM", List.of("MINID", events.get(events.size() - 1).sequence() + 1), batch);
      progress.advance(id, events.size());
    }
  }

  private void moveRecords(
      TenantId id, String hash, int count, Function<Map<String, String>, Changes> reader) {
    var keyspaces = new Keyspaces(client, keys.of(id));
    scan(
        cursor -> client.send(Command.HSCAN, hash, List.of(cursor, "COUNT", count)),
        page -> {
          Map<String, String> records = Format1Records.pairs(page);
          var batch = new WriteBatch(hash);
          keyspaces.addWrites(reader.apply(records).writes(), batch);
          replace("HDEL", records.keySet(), batch);
          progress.advance(id, records.size());
        });
  }

  private void moveHead(TenantId id, String oldHead) {
    Response fields = await(client.send(Command.HGETALL, oldHead, List.of()));
    if (fields.size() == 0) {
      await(tenants.unlistIfHeadless(id));
      return;
    }
    String head = StoredHead.encode(Format1Records.head(fields));
    replace(
        "UNLINK", List.of(), new WriteBatch(oldHead).add(Operation.SET, keys.of(id).head(), head));
  }

  /** Runs a removal on the batch's first key, and applies the batch if that removed anything. */
  private void replace(String removal, Collection<?> removed, WriteBatch batch) {
    List<Object> arguments = new ArrayList<>(List.of(batch.pack(), removal));
    arguments.addAll(removed);
    await(client.run(Script.MIGRATE, batch.keys(), arguments));
  }

  /** Follows a cursor to its end, and passes on each page that is not empty. */
  private static void scan(
      Function<String, CompletableFuture<Response>> read, Consumer<Response> action) {
    String cursor = FIRST_CURSOR;
    do {
      Response reply = await(read.apply(cursor));
      if (reply.get(1).size() > 0) {
        action.accept(reply.get(1));
      }
      cursor = reply.get(0).toString();
    } while (!cursor.equals(FIRST_CURSOR));
  }
}
