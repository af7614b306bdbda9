package dev.tagyard.engine.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.ScanSource;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagSet;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Finds the taggers that match a selection in the store. The only scan in tagger order has every
 * tag's keys, so it serves common tags, of which each tagger soon shows one. The taggers of a rare
 * tag or of rare types are collected first.
 */
final class TaggerSources {
  /** A tag is rare if the work budget could read its keys this many times. */
  private static final int RARE_READS_PER_BUDGET = 100;

  private static final int RARE_TYPE_TAGGINGS = 256;

  private final Selection selection;
  private final KeyOrder keyOrder;
  private final StoreReader reader;
  private final Map<TagId, Set<Tagger>> ofRareTags = new HashMap<>();

  TaggerSources(Selection selection, KeyOrder keyOrder, StoreReader reader) {
    this.selection = selection;
    this.keyOrder = keyOrder;
    this.reader = reader;
  }

  CompletableFuture<Source> matching() {
    return new FilterParts(reader)
        .types(selection.scope().types())
        .keys(RARE_TYPE_TAGGINGS)
        .thenCompose(
            keys ->
                keys.isPresent()
                    ? reader.taggings(keys.get()).thenApply(this::among)
                    : collectRareTags().thenApply(done -> scanned()));
  }

  static Source listed(KeyOrder keyOrder, Collection<Tagger> taggers) {
    return keyOrder.listed(taggers.stream().map(tagger -> List.of(tagger.id())).toList());
  }

  private Source among(List<Tagging> taggings) {
    Map<Tagger, Set<TagId>> tags =
        taggings.stream()
            .filter(Tagging::isActive)
            .collect(
                Collectors.groupingBy(
                    Tagging::tagger, Collectors.mapping(Tagging::tag, Collectors.toSet())));
    tags.values().removeIf(theirs -> !selection.admits(theirs, 0));
    return listed(keyOrder, tags.keySet());
  }

  private CompletableFuture<Void> collectRareTags() {
    List<TagId> tags =
        selection.isWide()
            ? List.of()
            : selection.terms().values().stream()
                .flatMap(set -> set.ids().stream())
                .distinct()
                .toList();
    return reader
        .counts(tags)
        .thenCompose(
            counts ->
                Futures.forEach(
                    tags,
                    tag ->
                        counts.getOrDefault(tag, TagCounts.ZERO).taggings()
                                > reader.budget() / RARE_READS_PER_BUDGET
                            ? completedFuture(null)
                            : collect(tag)));
  }

  /** A tag whose keys outlast the work budget is left to the scan, which can stop and resume. */
  private CompletableFuture<Void> collect(TagId tag) {
    Set<Tagger> taggers = new HashSet<>();
    return reader
        .scanAll(
            Range.of(Keyspace.ENTITIES_OF_TAG, tag.value()),
            keys -> {
              int before = taggers.size();
              keys.stream()
                  .filter(key -> selection.scope().keeps(key.entity()))
                  .forEach(key -> taggers.add(key.tagger()));
              reader.keep(taggers.size() - before);
              return completedFuture(null);
            })
        .thenAccept(
            result -> {
              if (result instanceof StoreResult.Complete) {
                ofRareTags.put(tag, taggers);
              }
            });
  }

  private Source scanned() {
    List<Source> needed = new ArrayList<>();
    needed.add(Source.satisfying(keyOrder, selection.condition(), this::having));
    if (selection.holdsWithoutTags()) {
      needed.add(everyTagger());
    }
    Set<TagId> only = selection.only();
    if (only != null) {
      needed.add(Source.not(everyTagger().keeping(key -> !only.contains(key.tag()))));
    }
    return Source.all(keyOrder, needed);
  }

  private Source having(Condition.Term term) {
    TagSet tags = selection.tagsOf(term);
    return tags.isAll() || !ofRareTags.keySet().containsAll(tags.ids())
        ? everyTagger().keeping(key -> tags.contains(key.tag()))
        : listed(
            keyOrder,
            tags.ids().stream()
                .flatMap(tag -> requireNonNull(ofRareTags.get(tag)).stream())
                .distinct()
                .toList());
  }

  private ScanSource everyTagger() {
    return keyOrder.scan(Range.of(Keyspace.BY_TAGGER)).ofTypes(selection.scope().types());
  }
}
