// What a form changed, and whether someone else changed it too while the form was open.

import { isObject, same } from "./json.js";

export class Stale extends Error {
  constructor(what = "Someone else changed this after you opened it") {
    super(`${what}, so nothing was saved. Open it again to see how it is now.`);
  }
}

/**
 * The fields that differ. A form that sends only these leaves the rest exactly as they were.
 * @template {object} T
 * @param {T} before
 * @param {T} after
 * @returns {Partial<T>}
 */
export function changesBetween(before, after) {
  const old = new Map(Object.entries(before));
  return /** @type {Partial<T>} */ (
    Object.fromEntries(Object.entries(after).filter(([name, value]) => !same(old.get(name), value)))
  );
}

/**
 * @param {unknown} seen what the form was opened on
 * @param {unknown} current
 */
export function requireUnchanged(seen, current) {
  if (!same(seen, current)) throw new Stale();
}

/**
 * A patch, provided that no one else has changed the fields that it sets.
 * @param {object} patch
 * @param {object} seen
 * @param {object} current
 */
export function unopposed(patch, seen, current) {
  if (Object.keys(changesBetween(seen, current)).some((name) => name in patch)) throw new Stale();
  return patch;
}

/**
 * Joins two edits of one JSON value, or fails if both changed the same part.
 * @param {unknown} base
 * @param {unknown} mine
 * @param {unknown} theirs
 * @returns {unknown}
 */
export function merged(base, mine, theirs) {
  if (same(base, mine)) return theirs;
  if (same(base, theirs) || same(mine, theirs)) return mine;
  if (!isObject(base) || !isObject(mine) || !isObject(theirs)) throw new Stale();
  const [was, my, their] = [base, mine, theirs].map((object) => new Map(Object.entries(object)));
  return Object.fromEntries(
    [...new Set([...my.keys(), ...their.keys()])].map((name) => [
      name,
      merged(was.get(name), my.get(name), their.get(name)),
    ]),
  );
}
