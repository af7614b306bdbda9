import { useHasChildren } from "../lib/catalog.js";
import { number } from "../lib/format.js";
import { keyOf } from "../lib/names.js";
import { usePages, useTypedFilter } from "../lib/pages.js";
import { addressAt, redirect, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useMemo } from "../preact.js";
import { SearchField, Select } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { Chip, TagLabel } from "../ui/values.js";
import { narrowed } from "./filters.js";

/** @import { Facet } from "../api/types.js" */
/** @import { Outline } from "../lib/catalog.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Filter } from "./filters.js" */

const PAGE_SIZE = 30;
const DAY_MS = 86_400_000;
const PERIODS = [
  ["", "All time"],
  ["1", "Trending: last 24 hours"],
  ["7", "Trending: last 7 days"],
  ["30", "Trending: last 30 days"],
];

/**
 * The facets' own parameters leave the results on their page.
 * @param {Params} changed
 */
function facetsAt(changed) {
  return addressAt({ ...changed, "facet-page": null });
}

/** @param {string} name */
function bind(name) {
  return {
    name,
    value: route.value.params.get(name) ?? "",
    onChange: (/** @type {string} */ value) => redirect(facetsAt({ [name]: value })),
  };
}

/**
 * The tags on what was found, a level of the hierarchy at a time. Each narrows the search, or is
 * excluded from it.
 * @param {{ filter: Filter, outline: Outline }} props
 */
export function Facets({ filter, outline }) {
  const { tenant } = useWorkspace();
  const { params } = useStore(route);
  const prefix = useTypedFilter("facet", "facet-page");
  const days = Number(params.get("trending"));
  const trail = prefix ? [] : params.getAll("under");
  const parent = trail.at(-1);
  // A cursor holds only for the filter that gave it, so the period's start must stand still.
  const from = useMemo(
    () => days > 0 && new Date(Date.now() - days * DAY_MS).toISOString(),
    [days],
  );
  const facets = usePages(
    (cursor, signal) =>
      tenant.facets(
        { ...filter, prefix, parent, roots: !prefix && !parent, from, cursor, limit: PAGE_SIZE },
        signal,
      ),
    [filter, prefix, parent, from],
    "facet-page",
  );
  const items = gatheredByKey(facets.data?.items ?? []);

  /** @type {(facet: Facet, index: number) => unknown} */
  function row(facet, index) {
    const key = keyOf(facet);
    const opensKey = key && (index === 0 || keyOf(items[index - 1]) !== key);
    const below = !prefix && facetsAt({ under: [...trail, facet.id] });
    return html`
      ${opensKey && html`<li class="facet-key"><a href=${facetsAt({ facet: `${key}:` })} title="Every value of ${key}">${key}</a></li>`}
      <${Row} key=${facet.id} facet=${facet} filter=${filter} outline=${outline} below=${below} />`;
  }

  return html`
    <aside class="panel facets" aria-label="Narrow by tag">
      <header>
        <${SearchField} label="Narrow by tag" ...${bind("facet")} />
        <${Select} aria-label="Count the taggings of" options=${PERIODS} ...${bind("trending")} />
      </header>
      ${
        parent &&
        html`
        <a class="facet up" href=${facetsAt({ under: trail.slice(0, -1) })} title="Up a level">
          <${Icon} name="chevron" /><strong class="grow"><${TagLabel} named=${parent} /></strong>
        </a>`
      }
      <${List} of=${{ ...facets, data: facets.data && { items } }} label="Facets" row=${row}
        empty=${html`<${Empty} title=${days > 0 ? "None was applied in that time" : "No tags"} />`} />
    </aside>`;
}

/**
 * Plain tags first, and then each key's values together, all still with the most used first.
 * @param {Facet[]} facets
 */
function gatheredByKey(facets) {
  const keys = [...new Set([undefined, ...facets.map(keyOf)])];
  return keys.flatMap((key) => facets.filter((facet) => keyOf(facet) === key));
}

/** @param {{ facet: Facet, filter: Filter, outline: Outline, below: string | false }} props */
function Row({ facet, filter, outline, below }) {
  const { id, name, label } = facet;
  const hasChildren = useHasChildren(outline, id);
  const value = (keyOf(facet) && /:\s*(.+)/.exec(label)?.[1]) || label;
  return html`
    <li>
      <a class="facet" href=${narrowed(filter, "all", id)} title="Only with ${label}">
        <${Chip} tag=${{ ...facet, label: value }} /><span class="count">${number(facet.count)}</span>
      </a>
      ${
        filter.all.includes(id) || filter.all.includes(name)
          ? html`<span class="icon-button"><${Icon} name="check" /></span>`
          : html`
          <a class="icon-button" href=${narrowed(filter, "none", id)}
            aria-label="Exclude ${label}" title="Exclude ${label}"><${Icon} name="minus" /></a>`
      }
      ${below && hasChildren && html`<a class="icon-button below" href=${below} aria-label="Tags under ${label}" title="Tags under ${label}"><${Icon} name="chevron" /></a>`}
    </li>`;
}
