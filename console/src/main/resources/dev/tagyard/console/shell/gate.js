import { html, useEffect } from "../preact.js";

/** @import { View } from "../preact.js" */

/**
 * A page with one question, asked before a tenant is open.
 * @param {{ title: string, children: View }} props
 */
export function Gate({ title, children }) {
  useEffect(() => document.querySelector("input")?.focus(), []);
  return html`
    <main class="gate stack">
      <img src="console/icon.svg" alt="" width="40" height="40" />
      <h1>${title}</h1>
      ${children}
    </main>`;
}
