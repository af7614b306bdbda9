/** @import { ImportPreview } from "../api/types.js" */

/**
 * The columns of an import. `likely` matches other headings that probably mean one.
 * @type {{ name: string, label: string, likely?: RegExp }[]}
 */
export const COLUMNS = [
  { name: "tag", label: "Tag", likely: /^(tagname|.*tags|labels?|keywords?|genres?)$/ },
  { name: "entity_id", label: "Entity id", likely: /^(?!user|tag).*id$/ },
  { name: "entity_type", label: "Entity type", likely: /^type$/ },
  { name: "tagger", label: "Tagger", likely: /^(user(id|name)?|author)$/ },
  { name: "applied_at", label: "Applied at", likely: /^(timestamp|createdat)$/ },
  { name: "starts_at", label: "Starts at" },
  { name: "ends_at", label: "Ends at" },
  { name: "on_end", label: "At its end" },
  { name: "metadata", label: "Metadata" },
  { name: "tenant", label: "Tenant" },
];

/** @param {string} heading */
function letters(heading) {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * For the user to check: a column, or "", for each heading. What the server recognises comes first.
 * @param {ImportPreview} preview
 */
export function proposeUses({ headings, columns }) {
  const uses = headings.map(
    (heading) => COLUMNS.find(({ name }) => columns[name]?.includes(heading))?.name ?? "",
  );
  for (const { name, likely } of COLUMNS.filter(({ name }) => !uses.includes(name))) {
    const places = [...uses.keys()].filter(
      (at) => uses[at] === "" && likely?.test(letters(headings[at])),
    );
    for (const at of name === "tag" ? places : places.slice(0, 1)) uses[at] = name;
  }
  return uses;
}

/**
 * The import's `column` parameters. They name every column, so that none is read unasked.
 * @param {string[]} headings
 * @param {string[]} uses
 */
export function columnParams(headings, uses) {
  return COLUMNS.flatMap(({ name }) => {
    const given = headings.filter((_, at) => uses[at] === name);
    return (given.length > 0 ? given : [""]).map((heading) => `${name}=${heading}`);
  });
}

/**
 * "movie" for the heading `movieId`.
 * @param {string} idHeading
 */
export function proposeType(idHeading) {
  return /^(?!entity)([a-z]+)id$/.exec(letters(idHeading))?.[1] ?? "";
}
