package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.DEAL;
import static dev.tagyard.contract.port.Samples.NOON;
import static dev.tagyard.contract.port.Samples.deal;
import static dev.tagyard.contract.port.Samples.scheduled;
import static dev.tagyard.contract.port.Samples.tag;
import static dev.tagyard.contract.port.Samples.tagId;
import static dev.tagyard.contract.port.Samples.tagging;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleDefaults;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Document;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Text that a store might read as syntax, sort its own way, rewrite or find too long. */
public interface AwkwardTextContract extends TenantContract {
  @Test
  default void awkwardTextStaysDistinctAndSortsByItsUtf8Bytes(TestTenant tenant) {
    List<String> texts =
        List.of(
            "a", "A", "a ", " a", "a:b", "a#b|c,d", "{a}", "}{", "%_*?[", "'; --", "\"\\", "(a",
            "+", "-", "$1", "NULL", "1", "01", "1.0", "é", "e\u0301", "\u2028", "～", "\uFFFF",
            "😀");
    Draft draft = tenant.draft();
    for (String text : texts) {
      draft
          .put(tag(texts.indexOf(text), text, "alias " + text))
          .put(tagging(deal(text), 1, text))
          .put(Samples.document(text, "v1"))
          .event(text, "{}");
    }

    draft.commit();

    tenant.assertStored();
    for (String text : texts) {
      tenant.assertScan(Range.of(Keyspace.BY_TAGGER, text));
      tenant.assertScan(Range.of(Keyspace.OF_ENTITY, "deal", text));
      tenant.assertScan(Range.of(Keyspace.NAMES).low(Bound.excluding(text)).limit(1));
    }
  }

  @Test
  default void partsThatJoinToTheSameTextStayApart(TestTenant tenant) {
    Draft draft = tenant.draft();
    for (String joint : List.of(":", "#", "|", "/", " ")) {
      String middle = joint + tagId(1) + joint;
      draft
          .put(tagging(deal("a" + middle + "b"), 1, "c"))
          .put(tagging(deal("a"), 1, "b" + middle + "c"));
    }

    draft.commit();

    tenant.assertStored();
  }

  @Test
  default void jsonComesBackAsTheSameText(TestTenant tenant) {
    var json =
        JsonText.of(
            "{\"z\": [], \"a\":{},\n\"nul\":\"\\u0000\",\"half\":\"\\ud83d\",\"é\":\"😀\\/\","
                + "\"n\":[1.0,1e400,-0,12345678901234567890123]}");

    tenant
        .draft()
        .put(tagWith("hot", "", EntityTypes.ANY, List.of(), json))
        .put(Samples.summary(deal("7"), json.text()))
        .put(new Tagging(tagging(DEAL, 1, "ann").key(), Status.ACTIVE, NOON, Schedule.ALWAYS, json))
        .put(new Document("rule", "a", "v1", json.text()))
        .event("deal:42", json.text())
        .commit();

    tenant.assertStored();
  }

  @Test
  default void theLongestKeysFitInEveryScan(TestTenant fresh) {
    var tenant = new TestTenant(fresh.store(), TenantId.of(noise(64)));
    var entity = EntityRef.of("t" + noise(63), wideNoise(EntityRef.MAX_ID_BYTES));

    tenant
        .draft()
        .put(tag(1, wideNoise(TagName.MAX_BYTES), noise(TagName.MAX_BYTES)))
        .put(scheduled(entity, 1, wideNoise(Tagger.MAX_BYTES)))
        .put(new Document("k".repeat(32), wideNoise(256), "v1", "{}"))
        .event(entity.toString(), "{}")
        .commit();

    tenant.assertStored();
  }

  @Test
  default void theLargestRecordsFit(TestTenant tenant) {
    List<String> types = numbered(Limits.ENTITY_TYPES_PER_LIST, "t" + noise(59));
    Map<TagId, Tally> tallies =
        IntStream.range(0, 2_000).boxed().collect(toMap(Samples::tagId, tag -> new Tally(0, 10)));
    var rules = Set.copyOf(numbered(Limits.RULES_PER_TENANT, noise(60)));

    tenant
        .draft()
        .put(
            tagWith(
                "hot",
                noise(Limits.DESCRIPTION_BYTES),
                EntityTypes.of(types),
                numbered(Limits.ALIASES_PER_TAG, noise(TagName.MAX_BYTES - 4)),
                json(Limits.METADATA_BYTES)))
        .put(new EntitySummary(DEAL, tallies, json(Limits.STATE_BYTES), rules, NOON, NOON, "e1"))
        .put(new Document("rule", "a", "v1", json(128 * 1024).text()))
        .event("deal:42", json(256 * 1024).text())
        .commit();

    tenant.assertStored();
  }

  private static Tag tagWith(
      String name, String description, EntityTypes types, List<String> aliases, JsonText metadata) {
    return new Tag(
        tagId(1),
        TagKind.CUSTOM,
        new TagName(name),
        name,
        description,
        null,
        types,
        null,
        ScheduleDefaults.NONE,
        aliases.stream().map(TagName::new).toList(),
        TagStatus.LIVE,
        null,
        metadata,
        NOON);
  }

  private static List<String> numbered(int count, String stem) {
    return IntStream.range(0, count).mapToObj(i -> stem + i).toList();
  }

  private static JsonText json(int bytes) {
    return JsonText.of("{\"a\":\"" + noise(bytes - 8) + "\"}");
  }

  /** Random letters, which a store cannot compress to fit. */
  private static String noise(int bytes) {
    return text(new Random(bytes).ints(bytes, 'a', 'z' + 1));
  }

  private static String wideNoise(int bytes) {
    return text(new Random(bytes).ints(bytes / 4, 0x20000, 0x2A000));
  }

  private static String text(IntStream codePoints) {
    return codePoints.mapToObj(Character::toString).collect(joining());
  }
}
