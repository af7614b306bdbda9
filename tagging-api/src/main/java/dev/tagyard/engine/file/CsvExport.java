package dev.tagyard.engine.file;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.search.Search;

/** How to export taggings as CSV. Start from {@link #DEFAULTS}; each method returns a copy. */
public final class CsvExport {
  public static final CsvExport DEFAULTS = new CsvExport(Search.everything(), false);

  private final Search search;
  private final boolean bom;

  private CsvExport(Search search, boolean bom) {
    this.search = search;
    this.bom = bom;
  }

  /**
   * Only the taggings within a search's filter, of the entities that meet its condition. Its order
   * and paging play no part.
   */
  public CsvExport matching(Search entities) {
    if (entities.candidates() != null) {
      throw Code.INVALID_REQUEST.refusal(
          "an export takes no among; name the entities in its filter");
    }
    return new CsvExport(entities, bom);
  }

  /** Starts the file with a byte-order mark, by which Excel knows that it is UTF-8. */
  public CsvExport withBom() {
    return new CsvExport(search, true);
  }

  public Search search() {
    return search;
  }

  public boolean hasBom() {
    return bom;
  }
}
