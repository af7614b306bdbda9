import { keyOf } from "../lib/names.js";
import { html } from "../preact.js";
import { optionOf } from "../ui/tag-input.js";
import { spelled } from "./query.js";

/** @import { Tag } from "../api/types.js" */
/** @import { Option } from "../ui/combobox.js" */
/** @import { Wanted } from "./query.js" */

const ORDERED_VALUE = /:-?[\d.-]+$/;
const GROUPS_SHOWN = 8;

/**
 * What may be typed in place of a word. Each value ends as the next word needs it to.
 * @param {{ wanted: Wanted, prefix: string }} word
 * @param {Tag[]} tags those that the word may mean
 * @param {string[]} groups
 * @returns {Option[]}
 */
export function completions({ wanted, prefix }, tags, groups) {
  /** @param {string} text */
  const fits = (text) => text.toLowerCase().startsWith(prefix.toLowerCase());
  /** @param {string} end */
  const names = (end) =>
    tags
      .map((tag) => optionOf(tag, tags))
      .map(({ value, view }) => ({ value: spelled(value) + end, view }));

  switch (wanted) {
    case "operator":
      return ["AND ", "OR ", "AND NOT "].filter(fits).map((operator) => term(operator));
    case "tag":
      return names(") ");
    case "group":
      return groups
        .filter(fits)
        .slice(0, GROUPS_SHOWN)
        .map((group) => ({ value: `${spelled(group)}) `, view: group }));
    case "term":
      return [
        ...keyTerms(tags).filter(({ value }) => prefix && fits(value)),
        ...names(" "),
        ...groups
          .filter((group) => prefix && fits(group))
          .map((group) => term(`group(${spelled(group)}) `, "Any tag of the group")),
        ...[
          term("NOT "),
          term("group(", "Any tag of a group"),
          term("only(", "A tag, without those under it"),
          term("* ", "Any tag"),
        ].filter(({ value }) => fits(value)),
      ];
    default:
      return [];
  }
}

/** @param {Tag[]} tags */
function keyTerms(tags) {
  const keys = new Set(tags.flatMap((tag) => keyOf(tag) ?? []));
  return [...keys]
    .filter((key) => spelled(key) === key)
    .flatMap((key) => [
      term(`${key}:* `, "Any value"),
      ...(tags.some((tag) => keyOf(tag) === key && ORDERED_VALUE.test(tag.name))
        ? [term(`${key} >= `, "From a value up"), term(`${key} < `, "Below a value")]
        : []),
    ]);
}

/**
 * @param {string} value
 * @param {string} [meaning]
 */
function term(value, meaning) {
  return { value, view: html`<code>${value.trim()}</code><small>${meaning}</small>` };
}
