package dev.tagyard.app.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Period;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The history behind the sample backup. It makes every kind of record, document and event. */
final class SampleTenant {
  static final String SYSTEM_TAG = "vip";
  static final EntityRef DEAL = EntityRef.of("deal", "42");
  static final EntityRef CAR = EntityRef.of("car", "é:😀");
  static final Period DAY = Period.ofDays(1);
  static final JsonText STATE = JsonText.of("{\"amount\":10.50,\"name\":\"Zoë\"}");
  static final TenantPolicy POLICY =
      new TenantPolicy(CustomTags.OPEN, EntityTypes.of("car", "deal"), 500, 50, 100, List.of());
  static final List<Rule<String>> RULES =
      List.of(
          Rule.when("big", "state.amount > 9", Action.apply("big")),
          Rule.on(
                  "cool",
                  Trigger.lost("hot-lead", Cause.SCHEDULE),
                  Action.apply("warm").activateAfter(DAY).activeFor(DAY).onEnd(OnEnd.KEEP))
              .entityTypes(EntityTypes.of("deal")),
          Rule.on("moved", Trigger.changed("stage"), Action.remove("big"))
              .onlyIf("state.stage == 'lost'"));

  private static final String SECRET =
      "whsec_"
          + Base64.getEncoder().encodeToString("This sample signs nothing at all".getBytes(UTF_8));

  private SampleTenant() {}

  /** Lives through the history in a new SQLite file, and gives the backup. It takes a day. */
  static String record(Path file) throws IOException, NoSuchAlgorithmException {
    var clock = new TestClock();
    try (var node =
        Tagyard.on(SqliteStore.open(file)).clock(clock).webhookSender(new Accepting()).build()) {
      node.system().tags().declare(TagEdit.named(SYSTEM_TAG)).join();
      Tenant acme = node.tenant("acme").as("ann");
      setUp(acme);
      tag(acme, clock);
      retire(acme);
      deliver(acme);
    }
    try (var idle =
        Tagyard.on(SqliteStore.open(file)).clock(clock).withoutBackgroundWork().build()) {
      Tenant acme = idle.tenant("acme");
      leaveJobsRunning(acme);
      return withNewChecksum(
          Archives.export(acme, Format.NDJSON).replaceAll("whsec_[\\w+/=]+", SECRET));
    }
  }

  private static String withNewChecksum(String backup) throws NoSuchAlgorithmException {
    String summed = backup.substring(0, backup.lastIndexOf(",\"sha256\""));
    byte[] sum =
        MessageDigest.getInstance("SHA-256").digest(summed.getBytes(StandardCharsets.UTF_8));
    return summed + ",\"sha256\":\"" + HexFormat.of().formatHex(sum) + "\"}\n";
  }

  private static void setUp(Tenant acme) {
    acme.setPolicy(POLICY).join();
    acme.tags()
        .create(
            TagEdit.labelled("Hot Lead")
                .aliases(List.of("hot"))
                .color("#d73a4a")
                .description("Call\ntoday")
                .group("temperature")
                .entityTypes(EntityTypes.of("deal"))
                .activateAfter(Span.of(DAY))
                .activeFor(Span.parse("P1W"))
                .onEnd(OnEnd.KEEP)
                .metadata(JsonText.of("{\"weight\":1.50}")))
        .join();
    RULES.forEach(rule -> finish(acme, acme.rules().save(rule)));
  }

  private static void tag(Tenant acme, TestClock clock) {
    finish(
        acme, acme.rules().save(Rule.on("fails", Trigger.gained("big"), Action.apply("shelved"))));
    acme.tags().update("shelved", TagEdit.NONE.archived(true)).join();
    acme.putState(DEAL, STATE).join();
    finish(acme, acme.rules().delete("fails"));

    acme.apply(DEAL, Apply.tags("hot")).join();
    acme.apply(DEAL, Apply.tags("hot").metadata(JsonText.of("{\"why\":\"test drive\"}"))).join();
    acme.apply(CAR, Apply.tags("expired").activeFor(DAY)).join();
    acme.apply(CAR, Apply.tags("ended").activeFor(DAY).onEnd(OnEnd.KEEP)).join();
    clock.advance(DAY);
    acme.apply(CAR, Apply.tags("pending").activateAfter(DAY)).join();
    acme.apply(EntityRef.of("deal", "forgotten"), Apply.tags("big")).join();
    acme.forget(EntityRef.of("deal", "forgotten")).join();
  }

  private static void retire(Tenant acme) {
    acme.apply(DEAL, Apply.tags("important", "deleted")).join();
    finish(acme, acme.tags().merge("important", SYSTEM_TAG));
    finish(acme, acme.tags().delete("deleted"));
  }

  private static void deliver(Tenant acme) {
    var fields = WebhookEdit.to("https://hooks.invalid/tags").ofTypes("tagging.*").ofTags("sold");
    String id = acme.webhooks().create(fields.effect(Effect.GAINED)).join().webhook().id();
    acme.apply(CAR, Apply.tags("sold")).join();
    acme.tags().create(TagEdit.named("status")).join();
    acme.tags().update("sold", TagEdit.NONE.parent("status")).join();
    await().until(() -> acme.webhooks().get(id).join().lag() == 0);
    acme.webhooks().update(id, WebhookEdit.NONE.pause()).join();
  }

  private static void leaveJobsRunning(Tenant acme) {
    acme.apply(CAR, Apply.tags("deleting", "merging")).join();
    acme.apply(CAR, Apply.tags("left").by("bob")).join();
    acme.tags().delete("deleting").join();
    acme.tags().merge("merging", SYSTEM_TAG).join();
    acme.removeTagger("bob").join();
    acme.rules().save(Rule.when("named", "has(state.name)", Action.apply("named"))).join();
  }

  private static void finish(Tenant acme, CompletableFuture<Job> job) {
    String id = job.join().id();
    await().until(() -> acme.job(id).join().status() == Job.Status.DONE);
  }

  private static final class Accepting implements WebhookSender {
    @Override
    public CompletableFuture<Void> check(WebhookUrl url) {
      return completedFuture(null);
    }

    @Override
    public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
      return completedFuture(new Receipt.Delivered());
    }
  }
}
