/**
 * The columns of an import. `likely` matches other headings that probably mean one; earlier
 * columns choose first.
 * @type {{ name: string, label: string, required?: boolean, likely?: RegExp }[]}
 */
export const COLUMNS = [
  {
    name: "tag",
    label: "Tag",
    required: true,
    likely: /^(tag(s|name)|labels?|keywords?|genres?)$/,
  },
  { name: "entity_id", label: "Entity id", required: true, likely: /^(?!user|tag).*id$/ },
  { name: "entity_type", label: "Entity type", likely: /^type$/ },
  { name: "tagger", label: "Tagger", likely: /^(user(id|name)?|author)$/ },
  { name: "applied_at", label: "Applied at", likely: /^(timestamp|createdat)$/ },
  { name: "starts_at", label: "Starts at" },
  { name: "ends_at", label: "Ends at" },
  { name: "on_end", label: "At its end" },
  { name: "metadata", label: "Metadata" },
];

/** @param {string} heading */
function letters(heading) {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * The heading that the server takes for a column without being told.
 * @param {string} column
 * @param {string[]} headings
 */
export function ownHeading(column, headings) {
  return headings.find((heading) => letters(heading) === letters(column));
}

/**
 * A first mapping for the user to check: a heading, or nothing, for each column.
 * @param {string[]} headings
 * @returns {Record<string, string>}
 */
export function proposeMapping(headings) {
  return Object.fromEntries(
    COLUMNS.map(({ name, likely }) => [
      name,
      ownHeading(name, headings) ??
        headings.find((heading) => likely?.test(letters(heading))) ??
        "",
    ]),
  );
}

/**
 * "movie" for the heading `movieId`.
 * @param {string} idHeading
 */
export function proposeType(idHeading) {
  return /^(?!entity)([a-z]+)id$/.exec(letters(idHeading))?.[1] ?? "";
}
