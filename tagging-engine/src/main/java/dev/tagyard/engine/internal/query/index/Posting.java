package dev.tagyard.engine.internal.query.index;

import org.roaringbitmap.RoaringBitmap;

/** A posting list: the entities of one tag, tagger or type. */
class Posting<K> {
  /** The size of an entry of a sparse container, including its spare capacity. */
  private static final int ENTITY_BYTES = 3;

  private static final int CONTAINER_BYTES = 56;

  private final K key;
  private final int number;
  private RoaringBitmap entities = new RoaringBitmap();
  private int size;

  Posting(K key, int number) {
    this.key = key;
    this.number = number;
  }

  K key() {
    return key;
  }

  int number() {
    return number;
  }

  /** Not a copy: readers must not change it. */
  RoaringBitmap entities() {
    return entities;
  }

  int size() {
    return size;
  }

  void add(int entity) {
    size += entities.checkedAdd(entity) ? 1 : 0;
  }

  void remove(int entity) {
    size -= entities.checkedRemove(entity) ? 1 : 0;
  }

  void renumber(int[] numbers) {
    entities = Bitmaps.renumbered(entities, numbers);
  }

  long bytes() {
    return (long) ENTITY_BYTES * size + (long) CONTAINER_BYTES * entities.getContainerCount();
  }
}
