import { Store } from "../lib/store.js";

const ITEM = "tagyard.key";

/** The caller's API key or token. It is kept for this tab only. */
export const key = new Store(sessionStorage.getItem(ITEM));

/** Whether the server has asked for a key, or refused the one it was given. */
export const keyWanted = new Store(false);

/** @param {string | null} value null signs out */
export function setKey(value) {
  if (value === null) sessionStorage.removeItem(ITEM);
  else sessionStorage.setItem(ITEM, value);
  key.set(value);
  keyWanted.set(value === null);
}

/** @returns {Record<string, string>} */
export function credentials() {
  return key.value === null ? {} : { Authorization: `Bearer ${key.value}` };
}
