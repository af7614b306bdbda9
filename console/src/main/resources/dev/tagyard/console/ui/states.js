import { html } from "../preact.js";
import { Icon } from "./icon.js";

/** @import { View } from "../preact.js" */
/** @import { Loaded } from "../lib/load.js" */
/** @import { IconName } from "./icon.js" */

export function Loading() {
  return html`<div class="loading" role="status" aria-label="Loading"><i /><i /><i /></div>`;
}

/** @param {{ icon?: IconName, title: string, children?: View }} props */
export function Empty({ icon, title, children }) {
  return html`
    <div class="empty">
      ${icon && html`<${Icon} name=${icon} />`}
      <strong>${title}</strong>
      ${children && html`<p>${children}</p>`}
    </div>`;
}

/** @param {{ error?: Error, retry?: () => void, remedy?: string }} props */
export function Failure({ error, retry, remedy = "Try again" }) {
  return (
    error &&
    html`
    <div class="failure" role="alert">
      <${Icon} name="warning" />
      <span>${error.message}</span>
      ${retry && html`<button type="button" onClick=${retry}>${remedy}</button>`}
    </div>`
  );
}

/**
 * Shows that data is loading, or why it did not, or `children` once it has. A failed refresh
 * leaves the last data in place.
 * @param {{ of: Loaded<unknown>, children: View }} props
 */
export function Await({ of: { data, error, loading, retry }, children }) {
  return html`
    <div class="await" aria-busy=${loading}>
      <${Failure} error=${error} retry=${retry} />
      ${data === undefined ? !error && html`<${Loading} />` : children}
    </div>`;
}

/** @param {{ label: string, share?: number }} props without a share, it only shows activity */
export function Progress({ label, share }) {
  return share === undefined
    ? html`<progress key="unknown" aria-label=${label} />`
    : html`<progress key="known" aria-label=${label} max="1" value=${share} />`;
}
