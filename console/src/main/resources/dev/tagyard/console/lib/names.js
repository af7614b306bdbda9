// What the console needs to know of tags' names. The server alone normalises them.

/** @import { Brief } from "../api/types.js" */

/**
 * Whether a tag's name is just its label, as the server spells that.
 * @param {Brief} tag
 */
export function isNamedByLabel({ name, label }) {
  /** @param {string} text */
  const folded = (text) =>
    text
      .replace(/\p{Cf}/gu, "")
      .normalize("NFKC")
      .trim()
      .replace(/\s+/g, "-")
      .toLowerCase()
      .toUpperCase();
  return folded(name) === folded(label);
}

/**
 * "region" for `region:emea`.
 * @param {Brief} tag
 */
export function keyOf({ name }) {
  return /^([^:]+):./.exec(name)?.[1];
}

/** @param {string} text */
export function isTagId(text) {
  return /^tag_[0-9A-Z]{26}$/.test(text);
}
