import { Store } from "../lib/store.js";

const KEY_ITEM = "tagyard.key";
const CALLER_ITEM = "tagyard.caller";

/** The caller's API key or token. It is kept for this tab only. */
export const key = new Store(sessionStorage.getItem(KEY_ITEM));

/** Whether the server has asked for a key, or refused the one it was given. */
export const keyWanted = new Store(false);

/** Whose address, dialog and notices the page holds. */
let owner = sessionStorage.getItem(CALLER_ITEM);

/** @param {string} value */
export function signIn(value) {
  sessionStorage.setItem(KEY_ITEM, value);
  key.set(value);
  keyWanted.set(false);
}

export function signOut() {
  sessionStorage.removeItem(KEY_ITEM);
  key.set(null);
  startAfresh();
}

/**
 * Notes who is signed in. Someone who signs in after another's key expired gets a fresh page.
 * @param {string} name
 * @returns {boolean} whether this page is theirs
 */
export function claimPage(name) {
  owner ??= name;
  const theirs = owner === name;
  if (theirs) sessionStorage.setItem(CALLER_ITEM, name);
  else startAfresh();
  return theirs;
}

/** Loads the page again with no address, so that nothing of the last user is left in memory. */
function startAfresh() {
  sessionStorage.removeItem(CALLER_ITEM);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** @returns {Record<string, string>} */
export function credentials() {
  return key.value === null ? {} : { Authorization: `Bearer ${key.value}` };
}
