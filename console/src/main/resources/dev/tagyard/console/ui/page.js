import { route } from "../lib/route.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useEffect } from "../preact.js";

/** @import { View } from "../preact.js" */

/**
 * A view's frame.
 * @param {{ title: string, heading?: View, lead?: View, actions?: View, tabs?: Record<string, string>, children: View }} props
 *   `tabs` has labels by path
 */
export function Page({ title, heading = title, lead, actions, tabs = {}, children }) {
  const { tenant, link } = useWorkspace();
  const here = [route.value.view, ...route.value.rest].join("/");
  useEffect(() => {
    document.title = `${title} · ${tenant.id} · Tagyard`;
  }, [title, tenant]);

  return html`
    <header class="page-head">
      <div class="grow">
        <h1>${heading}</h1>
        ${lead && html`<p class="muted">${lead}</p>`}
      </div>
      ${actions && html`<div class="cluster">${actions}</div>`}
    </header>
    ${
      Object.keys(tabs).length > 1 &&
      html`
      <nav class="tabs" aria-label=${title}>
        ${Object.entries(tabs).map(
          ([path, label]) => html`
          <a key=${path} href=${link(path)} aria-current=${path === here ? "page" : undefined}>${label}</a>`,
        )}
      </nav>`
    }
    ${children}`;
}

/** @param {{ title: View, actions?: View, children: View }} props */
export function Panel({ title, actions, children }) {
  return html`
    <section class="panel">
      <header><h2 class="grow">${title}</h2>${actions}</header>
      ${children}
    </section>`;
}
