import { number } from "../lib/format.js";
import { usePages } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { SearchField } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { Chip } from "../ui/values.js";
import { narrowed } from "./filters.js";

/** @import { Facet } from "../api/types.js" */
/** @import { Filter } from "./filters.js" */

const PAGE_SIZE = 20;

/**
 * The tags on what was found. Each narrows the search, or is excluded from it.
 * @param {{ filter: Filter }} props
 */
export function Facets({ filter }) {
  const { tenant } = useWorkspace();
  const [typed, setTyped] = useState("");
  const prefix = useSettled(typed.trim());
  const facets = usePages(
    (cursor, signal) => tenant.facets({ ...filter, prefix, cursor, limit: PAGE_SIZE }, signal),
    [filter, prefix],
  );

  /** @param {Facet} facet */
  const row = (facet) => html`
    <li key=${facet.id}>
      <a class="facet" href=${narrowed(filter, "all", facet.name)} title="Only with ${facet.label}">
        <${Chip} tag=${facet} /><span class="count">${number(facet.count)}</span>
      </a>
      ${
        filter.all.includes(facet.name)
          ? html`<span class="icon-button"><${Icon} name="check" /></span>`
          : html`
          <a class="icon-button" href=${narrowed(filter, "none", facet.name)}
            aria-label="Exclude ${facet.label}" title="Exclude ${facet.label}"><${Icon} name="minus" /></a>`
      }
    </li>`;

  return html`
    <aside class="panel facets" aria-label="Narrow by tag">
      <header><${SearchField} label="Narrow by tag" value=${typed} onChange=${setTyped} /></header>
      <${List} of=${facets} label="Facets" row=${row} empty=${html`<${Empty} title="No tags" />`} />
    </aside>`;
}
