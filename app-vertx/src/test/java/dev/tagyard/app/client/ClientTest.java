package dev.tagyard.app.client;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.api.JsonValues;
import dev.tagyard.api.PageStream;
import dev.tagyard.api.TenantApi;
import dev.tagyard.app.access.Keys;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.app.wiring.App;
import dev.tagyard.client.TagyardClient;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.CsvExport;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the behaviour contracts leave out. The client must answer as the server's own engine does.
 */
class ClientTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "a/b c+é%?#");
  private static final EntityRef CAR = EntityRef.of("car", "7");
  private static final AtomicInteger TENANTS = new AtomicInteger();

  @AutoClose
  static final TestServer server =
      TestServer.start(
          """
      webhooks: {allowHosts: [127.0.0.1]}
      auth: {keys: [%s, %s]}
      """
              .formatted(Keys.entry("root", "admin", "'*'"), Keys.entry("ann", "tagger", "'*'")));

  @AutoClose private final TagyardClient client = connect("secret-root");
  private final String name = "tenant-" + TENANTS.incrementAndGet();
  private final TenantApi remote = client.tenant(name);
  private final TenantApi embedded = server.app().tagyard().tenant(name);

  record Deal(BigDecimal amount, LocalDate closes) {}

  @Test
  void everyQuestionGetsTheEnginesAnswer() {
    remote
        .apply(DEAL, Apply.tags("Hot Lead", "a\"b\\c", "and").by("Zoë").activeFor(Period.ofDays(7)))
        .join();
    remote
        .apply(
            DEAL,
            Apply.tags("red")
                .by("bob")
                .metadata(JsonValues.of(Map.of("n", new BigDecimal("1.50")))))
        .join();
    remote.apply(CAR, Apply.tags("red", "Hot Lead").by("bob")).join();
    remote.apply(EntityRef.of("car", "8"), Apply.tags("red", "x").by("cy")).join();
    remote
        .tags()
        .update("x", TagEdit.NONE.archived(true))
        .thenCompose(unused -> remote.removeTagger("nobody"))
        .thenCompose(remote::awaitJob)
        .join();
    List<Function<TenantApi, CompletableFuture<?>>> questions =
        List.of(
            tenant ->
                tenant.entities(
                    Search.where("(\"a\\\"b\\\\c\" OR x) AND NOT (\"and\" AND x)").counted()),
            tenant ->
                tenant.entities(
                    Search.everything().all("red").any("x", "and").none("x").order(Order.DESC)),
            tenant -> tenant.entities(Search.everything().all("red", "hot-lead").exact()),
            tenant -> tenant.entities(Search.everything().by("Zoë", "bob").everyTagger()),
            tenant ->
                tenant.entities(Search.where("NOT x").among(List.of(EntityRef.of("no", "1"), CAR))),
            tenant -> tenant.entities(Search.everything().among(List.of())),
            tenant ->
                tenant.expandedEntities(
                    Search.everything().ofType("car").order(Order.DESC).limit(1)),
            tenant ->
                tenant.taggers(TaggerSearch.where("red").on(DEAL, CAR).everyEntity().counted()),
            tenant ->
                tenant.facets(
                    FacetSearch.where("red").counting(FacetSearch.Unit.TAGGINGS).startingWith("H")),
            tenant ->
                tenant.taggings(
                    TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED)
                        .ofTag("red")
                        .order(Order.DESC)
                        .counted()),
            tenant ->
                tenant.taggings(
                    TaggingSearch.orderedBy(TaggingSearch.Time.END)
                        .withStatus(Status.ACTIVE)
                        .from(Instant.EPOCH)),
            tenant -> tenant.similar(Similar.to(DEAL).ofType("car")),
            tenant -> tenant.compare(Compare.entities(DEAL, CAR)),
            tenant -> tenant.compare(Compare.taggers("Zoë", "bob")),
            tenant -> tenant.compare(Compare.tags("red", "x")),
            tenant ->
                tenant
                    .tags()
                    .list(
                        TagSearch.everything()
                            .includingArchived()
                            .allowedOn("car")
                            .sortedBy(TagSearch.Sort.COUNT)),
            tenant -> tenant.jobs(JobSearch.everything().withStatus(Job.Status.DONE)),
            tenant -> tenant.events(EventQuery.ALL),
            tenant ->
                tenant.events(
                    EventQuery.from(Position.after(1))
                        .types("tagging.*")
                        .tag("red")
                        .entity(DEAL)
                        .effect(Effect.GAINED)));

    assertThat(questions)
        .allSatisfy(
            question ->
                assertThat(question.apply(remote).join())
                    .isEqualTo(question.apply(embedded).join()));
  }

  @Test
  void aStreamWalksEveryPage() {
    List<EntityRef> deals =
        IntStream.range(10, 17).mapToObj(n -> EntityRef.of("deal", "" + n)).toList();
    remote.batch(List.of(new BatchStep(Apply.tags("hot"), deals))).join();

    assertThat(PageStream.of(remote::entities, Search.where("hot").limit(3)))
        .containsExactlyElementsOf(deals);
  }

  @Test
  void stateGoesInAndComesOutAsARecordOrAMap() {
    remote.putState(DEAL, new Deal(new BigDecimal("9.50"), LocalDate.of(2031, 3, 1))).join();

    Entity deal = remote.patchState(DEAL, Map.of("amount", 12)).join();

    assertThat(JsonValues.toMap(deal.state()))
        .isEqualTo(Map.of("amount", 12, "closes", "2031-03-01"));
    assertThat(JsonValues.toRecord(deal.state(), Deal.class))
        .isEqualTo(new Deal(new BigDecimal("12"), LocalDate.of(2031, 3, 1)));
  }

  @Test
  void aWebhookIsCreatedChangedAndDeleted() {
    CreatedWebhook created =
        remote
            .webhooks()
            .create(
                WebhookEdit.to(server.url() + "/unused")
                    .ofTypes("tag.*")
                    .ofTags("hot")
                    .effect(Effect.LOST)
                    .position(Position.OLDEST)
                    .pause())
            .join();
    String id = created.webhook().id();
    assertThat(created.webhook()).isEqualTo(embedded.webhooks().get(id).join());
    assertThat(created.secret().value()).startsWith("whsec_");

    Webhook changed = remote.webhooks().update(id, WebhookEdit.NONE.effect(null).ofTags()).join();

    assertThat(changed)
        .extracting(Webhook::effect, Webhook::tags, Webhook::paused)
        .containsExactly(null, List.of(), true);
    assertThat(remote.webhooks().list().join()).containsExactly(changed);
    remote.webhooks().delete(id).join();
    assertRefused(Code.NOT_FOUND, remote.webhooks().get(id));
  }

  @Test
  void filesAreImportedExportedAndRestored() throws IOException {
    var csv = new ByteArrayInputStream("id,tag\n7,a|b\n,c\n".getBytes(UTF_8));
    ImportResult result =
        remote
            .as("ann")
            .files()
            .importCsv(
                csv, CsvImport.DEFAULTS.type("car").column(Column.ENTITY_ID, "id").split("|"));
    var backup = new ByteArrayOutputStream();
    remote.files().export(Format.NDJSON, backup);
    TenantApi twin = client.tenant(name + "-twin");
    twin.files().restore(new ByteArrayInputStream(backup.toByteArray()));

    assertThat(result.problems()).extracting(ImportResult.Problem::line).containsExactly(3L);
    assertThat(twin.entity(CAR).join().tagNames()).containsExactly("a", "b");
    assertThat(twin.taggers(TaggerSearch.everything()).join().items())
        .containsExactly(Tagger.of("ann"));
    assertThatThrownBy(() -> twin.files().restore(new ByteArrayInputStream(backup.toByteArray())))
        .isInstanceOf(Refusal.class);
  }

  @Test
  void filesArePreviewedTriedAndFilteredAsTheyAreEmbedded() throws IOException {
    byte[] file = ("x\nid|a|b\n7|p|q\n8|q|NULL\n9||\n" + "|🚗|\n".repeat(1_500)).getBytes(UTF_8);
    CsvImport options =
        CsvImport.DEFAULTS
            .type("car")
            .separator('|')
            .headerLine(2)
            .column(Column.ENTITY_ID, "id")
            .column(Column.TAG, "a")
            .column(Column.TAG, "b")
            .without(Column.METADATA);
    var rejects = new StringWriter();
    var export = new ByteArrayOutputStream();

    ImportResult tried = remote.files().importCsv(new ByteArrayInputStream(file), options.dryRun());
    remote.files().importCsv(new ByteArrayInputStream(file), options.rejectsTo(rejects));
    remote
        .files()
        .exportCsv(CsvExport.DEFAULTS.matching(Search.where("q AND NOT p")).withBom(), export);

    assertThat(List.of(tried.applied(), tried.skipped(), tried.rejected(), tried.createdTags()))
        .containsExactly(4L, 1L, 1_500L, 3L);
    assertThat(tried.warnings())
        .extracting(ImportResult.Warning::code)
        .containsExactly("null-word");
    assertThat(remote.files().preview(new ByteArrayInputStream(file), options))
        .isEqualTo(tried.preview())
        .extracting(preview -> preview.rows().get(0).entity())
        .isEqualTo(CAR);
    assertThat(rejects.toString().lines().skip(1)).hasSize(1_500).allMatch(it -> it.contains("🚗"));
    assertThat(export.toString(UTF_8))
        .startsWith("\uFEFFentity_type,")
        .hasLineCount(3)
        .doesNotContain("car,7,");
  }

  @Test
  void aKeyGivesItsHoldersNameAndRole() {
    try (var ann = connect("secret-ann");
        var stranger = connect("secret-nobody")) {
      ann.tenant(name).apply(CAR, Apply.tags("hot")).join();

      assertThat(remote.taggers(TaggerSearch.everything()).join().items())
          .containsExactly(Tagger.of("ann"));
      assertRefused(Code.FORBIDDEN, ann.tenant(name).forget(CAR));
      assertRefused(Code.UNAUTHENTICATED, stranger.tenant(name).entity(CAR));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Zoë+😀", " ann ", "%\"ann\"", "100%"})
  void anyActorArrivesUnchanged(String actor) {
    remote.as(actor).apply(CAR, Apply.tags("hot")).join();

    assertThat(embedded.events(EventQuery.ALL).join().items())
        .extracting(FeedEvent::actor)
        .containsOnly(Actor.caller(actor));
  }

  @Test
  void whatHttpCannotCarryIsRefusedAndNotAltered() {
    Entity car = remote.apply(CAR, Apply.tags("a", "b")).join();

    assertRefused(
        Code.INVALID_REQUEST,
        remote.write(CAR, Remove.tags("a", "b"), IfMatch.version(car.version())));
    assertRefused(
        Code.INVALID_REQUEST,
        remote.batch(List.of(new BatchStep(new PatchState(JsonText.EMPTY), List.of(CAR)))));
    assertRefused(
        Code.INVALID_REQUEST, remote.tags().update("a", TagEdit.NONE.description("\uD800")));
    assertRefused(Code.INVALID_REQUEST, remote.rules().delete(".."));
    assertRefused(Code.PRECONDITION_FAILED, remote.write(CAR, new Forget(), IfMatch.ABSENT));
    assertThat(embedded.entity(CAR).join()).isEqualTo(car);
  }

  @Test
  void erasingATenantEndsItsSubscription() {
    remote.apply(CAR, Apply.tags("hot")).join();
    Subscription subscription = remote.subscribe(Position.HEAD, event -> {}).join();

    remote.erase().thenCompose(client.system()::awaitJob).join();

    assertRefused(Code.CURSOR_EXPIRED, subscription.ended());
  }

  @Test
  void aListenerThatThrowsEndsItsSubscriptionBeforeThatEvent() {
    remote.apply(CAR, Apply.tags("hot")).join();

    Subscription subscription =
        remote
            .subscribe(
                Position.OLDEST,
                event ->
                    event
                        .entity()
                        .ifPresent(
                            entity -> {
                              throw new IllegalStateException("no room");
                            }))
            .join();

    assertThatThrownBy(subscription.ended()::join).hasRootCauseMessage("no room");
    assertThat(subscription.position().sequence()).isOne();
  }

  @Test
  void aSubscriptionResumesAfterARestartWithNoGapOrRepeat(@TempDir Path folder) {
    Path file = folder.resolve("tags.db");
    List<Long> seen = new CopyOnWriteArrayList<>();
    Subscription subscription;
    try (var engine = Tagyard.on(SqliteStore.open(file)).build();
        var first = serve(engine, 0)) {
      URI url = first.server().start();
      try (var resuming = TagyardClient.to(url.toString()).maxAttempts(1).build()) {
        subscription =
            resuming
                .tenant(name)
                .subscribe(Position.HEAD, event -> seen.add(event.sequence()))
                .join();
        engine.tenant(name).apply(CAR, Apply.tags("a")).join();
        await().until(() -> seen.size() == 2);

        first.close();
        assertRefused(Code.STORE_UNAVAILABLE, resuming.ready());
        engine.tenant(name).apply(CAR, Apply.tags("b")).join();
        try (var second = serve(engine, url.getPort())) {
          second.server().start();
          await()
              .atMost(Duration.ofSeconds(60))
              .until(() -> subscription.position().sequence() == 4);
        }
      }
    }

    assertThat(seen).containsExactly(1L, 2L, 3L, 4L);
    assertThat(subscription.ended()).succeedsWithin(Duration.ofSeconds(60));
  }

  private static App serve(Tagyard engine, int port) {
    return App.serving(engine, Configuration.parse("port: " + port), Clock.systemUTC());
  }

  private static TagyardClient connect(String key) {
    return TagyardClient.to(server.url() + "/").apiKey(key).build();
  }
}
