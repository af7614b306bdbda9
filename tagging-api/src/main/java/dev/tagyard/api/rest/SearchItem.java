package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.tagging.DetailedEntity;
import dev.tagyard.domain.tagging.Entity;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a search's reply, with what the request asked for. The rest is null.
 *
 * @param withTags for {@code expand=tags}
 * @param withTaggings for {@code expand=taggings}
 */
public record SearchItem(
    EntityRef entity,
    @Nullable RankedEntity rank,
    @Nullable Entity withTags,
    @Nullable DetailedEntity withTaggings) {
  public static void write(JsonGenerator out, SearchItem item) throws IOException {
    out.writeStartObject();
    TaggingJson.writeEntityFields(out, item.entity);
    if (item.rank != null) {
      AnswerJson.writeRank(out, item.rank);
    }
    if (item.withTags != null) {
      EntityJson.writeTags(out, item.withTags);
    }
    if (item.withTaggings != null) {
      EntityJson.writeTaggings(out, item.withTaggings);
    }
    out.writeEndObject();
  }
}
