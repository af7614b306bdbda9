import { key, signOut } from "../api/key.js";
import { html } from "../preact.js";

/** @import { Caller } from "../api/types.js" */

/**
 * Who is signed in, on a server that wants keys.
 * @param {{ caller: Caller }} props
 */
export function Account({ caller }) {
  return (
    key.value !== null &&
    html`
    <span class="caller">${caller.name} · ${caller.role}</span>
    <button type="button" class="link" onClick=${signOut}>Sign out</button>`
  );
}
