package dev.tagyard.bench.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded taggings: five to an entity on average, with tags drawn by Zipf's law. Entities and tags
 * are numbered from 0; tag 0 is the commonest. Ids and names have a fixed width, so that they sort
 * alike as text in Tagyard and as integers in SQL.
 */
public final class Dataset {
  public static final String TYPE = "item";
  public static final int TAGS = 10_000;

  private static final int TAGGINGS_PER_ENTITY = 5;
  private static final int TAGGERS = 1_000;
  private static final int FIRST_ID = 100_000_000;
  private static final int ID_SPACING = 10;
  private static final long SEED = 1;
  private static final Zipf POPULARITY = new Zipf(TAGS);

  /** One tagging. */
  public record Row(int entity, int tag, int tagger) {
    public static final String HEADER = "entity_type,entity_id,tag,tagger";

    public String csv() {
      return TYPE + "," + id(entity) + "," + name(tag) + ",user-" + tagger;
    }
  }

  private final int[][] tags;
  private final int[] arrival;
  private final int taggings;

  public Dataset(int taggings) {
    this.taggings = taggings;
    var random = new Random(SEED);
    int[] sizes = new int[taggings / TAGGINGS_PER_ENTITY];
    Arrays.fill(sizes, 1);
    random.ints(taggings - sizes.length, 0, sizes.length).forEach(entity -> sizes[entity]++);
    tags = Arrays.stream(sizes).mapToObj(size -> distinctTags(size, random)).toArray(int[][]::new);
    List<Integer> order = new ArrayList<>(IntStream.range(0, sizes.length).boxed().toList());
    Collections.shuffle(order, random);
    arrival = order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The nine numbers after an entity's id are free for other entities. */
  public static int id(int entity) {
    return FIRST_ID + ID_SPACING * (entity + 1);
  }

  public static String name(int tag) {
    return "t" + (TAGS + tag);
  }

  public static int randomTag(Random random) {
    return POPULARITY.draw(random);
  }

  public int entities() {
    return tags.length;
  }

  public int taggings() {
    return taggings;
  }

  /** In ascending order, which is also that of their names. */
  public IntStream tagsOf(int entity) {
    return Arrays.stream(tags[entity]);
  }

  public boolean has(int entity, int tag) {
    return Arrays.binarySearch(tags[entity], tag) >= 0;
  }

  /** The entity that arrives at this turn. The turns come round again. */
  public int arriving(long turn) {
    return arrival[(int) (turn % arrival.length)];
  }

  /** The entities in random order, each with its taggings. */
  public Stream<Row> rows() {
    return Arrays.stream(arrival).boxed().flatMap(this::rowsOf);
  }

  /** Every tagging in random order. */
  public Stream<Row> scatteredRows() {
    List<Row> rows = new ArrayList<>(rows().toList());
    Collections.shuffle(rows, new Random(SEED));
    return rows.stream();
  }

  private Stream<Row> rowsOf(int entity) {
    var random = new SplittableRandom(entity);
    return tagsOf(entity).mapToObj(tag -> new Row(entity, tag, random.nextInt(TAGGERS)));
  }

  private static int[] distinctTags(int count, Random random) {
    return IntStream.generate(() -> randomTag(random)).distinct().limit(count).sorted().toArray();
  }
}
