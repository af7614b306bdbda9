import { html, useRef } from "../preact.js";
import { Await } from "./states.js";

/** @import { View } from "../preact.js" */
/** @import { Loaded } from "../lib/load.js" */
/** @import { Pages } from "../lib/pages.js" */

/**
 * A list with its loading, empty and error states, and its pager if it has pages.
 * @template T
 * @param {{ of: Loaded<{ items: T[] }> & Partial<Pages<T>>, label: string, empty: View, row: (item: T, index: number) => View }} props
 */
export function List({ of, label, empty, row }) {
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const items = of.data?.items ?? [];

  /** @param {(() => void) | undefined} to */
  const turn = (to) => () => {
    to?.();
    top.current?.scrollIntoView({ block: "nearest" });
  };

  return html`
    <div class="list-top" ref=${top} />
    <${Await} of=${of}>
      ${items.length === 0 ? empty : html`<ul class="rows" aria-label=${label}>${items.map(row)}</ul>`}
    <//>
    ${
      (of.back || of.forward) &&
      html`
      <nav class="pager" aria-label="Pages of ${label}">
        <button type="button" aria-disabled=${!of.back} onClick=${turn(of.back)}>Previous</button>
        <span>Page ${of.number}</span>
        <button type="button" aria-disabled=${!of.forward} onClick=${turn(of.forward)}>Next</button>
      </nav>`
    }`;
}
