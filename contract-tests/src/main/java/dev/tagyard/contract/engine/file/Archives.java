package dev.tagyard.contract.engine.file;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.webhook.WebhookEdit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Period;
import java.util.List;

/** A small tenant that holds every kind of record, and tenants' files as text. */
public final class Archives {
  public static final EntityRef DEAL = EntityRef.of("deal", "42");
  public static final String SYSTEM_TAG = "vip";

  private Archives() {}

  /** Fills a tenant. Its node must do background work, and is not to send webhooks. */
  public static Tenant fill(Tagyard node, String name) {
    Tenant tenant = node.tenant(name);
    node.system().tags().declare(TagEdit.named(SYSTEM_TAG)).join();
    tenant.setPolicy(TenantPolicy.DEFAULT.maxTags(500)).join();
    tenant
        .tags()
        .create(
            TagEdit.labelled("Hot Lead")
                .aliases(List.of("hot"))
                .color("#d73a4a")
                .description("Call\ntoday")
                .group("temperature")
                .entityTypes(EntityTypes.of("deal"))
                .metadata(JsonText.of("{\"weight\":1.50}")))
        .join();
    awaitJob(
        tenant, tenant.rules().save(Rule.when("big", "state.amount > 9", Action.apply("big"))));
    tenant.putState(DEAL, JsonText.of("{\"amount\":10,\"name\":\"Zoë 🚗\"}")).join();
    tenant.apply(DEAL, Apply.tags("hot", SYSTEM_TAG).by("ann").activeFor(Period.ofDays(7))).join();
    tenant
        .apply(EntityRef.of("car", "a:b"), Apply.tags("due").activateAfter(Period.ofDays(1)))
        .join();
    tenant.webhooks().create(WebhookEdit.to("https://hooks.invalid/tags").pause()).join();
    return tenant;
  }

  public static String export(Tenant tenant, Format format) throws IOException {
    var file = new ByteArrayOutputStream();
    tenant.files().export(format, file, Progress.NONE);
    return file.toString(UTF_8);
  }

  /** A backup, or its last line, as it would be with no checksum. */
  public static String withoutChecksum(String backup) {
    return backup.replaceFirst(",\"sha256\":\"\\w+\"", "");
  }

  static String backup(Tenant tenant) throws IOException {
    return export(tenant, Format.NDJSON);
  }

  static ImportResult importCsv(Tenant tenant, String file, CsvImport options) throws IOException {
    return tenant.files().importCsv(bytes(file), options);
  }

  static ImportResult restore(Tenant tenant, String backup) throws IOException {
    return tenant.files().restore(bytes(backup));
  }

  static List<String> differences(Tenant tenant) {
    TenantCheck check = tenant.files().check(Progress.NONE);
    assertThat(check.outcome()).isIn(TenantCheck.Outcome.CLEAN, TenantCheck.Outcome.DIFFERENT);
    return check.differences();
  }

  static InputStream bytes(String file) {
    return new ByteArrayInputStream(file.getBytes(UTF_8));
  }
}
