// What the console needs to know of tags' names. The server alone normalises them.

/**
 * Whether the server would make this name of some text.
 * @param {string} typed
 * @param {string} name
 */
export function spells(typed, name) {
  /** @param {string} text */
  const folded = (text) =>
    text
      .replace(/\p{Cf}/gu, "")
      .normalize("NFKC")
      .trim()
      .replace(/\s+/g, "-")
      .toLowerCase()
      .toUpperCase();
  return folded(typed) === folded(name);
}

/**
 * "region" for `region:emea`.
 * @param {{ name: string }} tag
 */
export function keyOf({ name }) {
  return /^([^:]+):./.exec(name)?.[1];
}

/** @param {string} text */
export function isTagId(text) {
  return /^tag_[0-9A-Z]{26}$/.test(text);
}
