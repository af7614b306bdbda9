import { useHasChildren } from "../lib/catalog.js";
import { useLive } from "../lib/load.js";
import { filled, usePages } from "../lib/pages.js";
import { addressAt, addressWith, redirect, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Empty, Failure } from "../ui/states.js";
import { TagLabel } from "../ui/values.js";
import { TopLevelTarget } from "./moving.js";
import { TagRow } from "./row.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Tag } from "../api/types.js" */
/** @import { Outline } from "../lib/catalog.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { View } from "../preact.js" */
/** @typedef {{ filter: Params, outline: Outline }} Scope */

const PAGE_SIZE = 50;
const COUNTED = 1000;

/**
 * The roots, or the children of the address's `parent`. The address also lists the `open` tags.
 * @param {Scope & { empty: View }} props
 */
export function Tree({ empty, ...scope }) {
  const { tenant } = useWorkspace();
  const parent = useStore(route).params.get("parent");
  const tags = usePages(
    (cursor, signal) => level(tenant, scope, { parent, cursor }, signal),
    [parent, scope.filter, scope.outline.archivedParents],
  );
  const totalOf = useTotals(parent);
  /** @param {Tag} tag */
  const row = (tag) =>
    html`<${Branch} key=${tag.id} tag=${tag} total=${totalOf(tag)} depth=${0} ...${scope} />`;
  return html`
    <div class="panel tree">
      ${parent && html`<header><h2 class="grow">Under <${TagLabel} named=${parent} /></h2><a class="button" href=${addressWith({ parent: null })}>Whole tree</a></header>`}
      <${List} of=${tags} label="Tags" row=${row} empty=${parent ? html`<${Empty} title="No tags under it" />` : empty} />
      <${TopLevelTarget} />
    </div>`;
}

/**
 * A page of one level. It keeps an archived tag that has others under it, or they would be hidden too.
 * @param {Tenant} tenant
 * @param {Scope} scope
 * @param {{ parent: string | null, cursor: string | null }} place
 * @param {AbortSignal} signal
 */
async function level(tenant, { filter, outline: { archivedParents } }, place, signal) {
  const archived = filter.archived || archivedParents.length > 0;
  const page = await tenant.tags(
    { ...filter, ...place, roots: !place.parent, archived, limit: PAGE_SIZE },
    signal,
  );
  const items = page.items.filter(
    (tag) => filter.archived || !tag.archived || archivedParents.includes(tag.id),
  );
  return { ...page, items };
}

/**
 * For each tag of a level, how many entities have it or one below it, if that is known.
 * @param {string | null} parent
 * @returns {(tag: Tag) => number | undefined}
 */
function useTotals(parent) {
  const { tenant } = useWorkspace();
  const { data, loading } = useLive(
    (signal) => tenant.facets({ parent, roots: !parent, limit: COUNTED }, signal),
    [parent],
  );
  const totals = new Map(data?.items.map(({ id, count }) => [id, count]));
  return ({ id }) => totals.get(id) ?? (data && !loading && !data.next ? 0 : undefined);
}

/** @param {Scope & { tag: Tag, total?: number, depth: number }} props */
function Branch({ tag, total, depth, ...scope }) {
  const opened = useStore(route).params.getAll("open");
  // The server is asked only once, and a tag that has just been given a child is open.
  const opens =
    useHasChildren(scope.outline, tag.id) || (scope.outline.isPartial && opened.includes(tag.id));
  const isOpen = opens && opened.includes(tag.id);
  const toggle = () =>
    redirect(
      addressAt({ open: isOpen ? opened.filter((id) => id !== tag.id) : [...opened, tag.id] }),
    );
  const toggler = opens
    ? html`
      <button class="icon-button toggle" aria-label="Tags under ${tag.label}" aria-expanded=${isOpen} onClick=${toggle}>
        <${Icon} name="chevron" />
      </button>`
    : html`<span class="icon-button toggle" />`;
  return html`
    <${TagRow} tag=${tag} isParent=${opens} inTree=${{ depth, total, toggler }} />
    ${isOpen && html`<${Children} parent=${tag} depth=${depth + 1} ...${scope} />`}`;
}

/** @param {Scope & { parent: Tag, depth: number }} props */
function Children({ parent, depth, ...scope }) {
  const { tenant } = useWorkspace();
  const { data, error, retry } = useLive(
    (signal) => filled((cursor) => level(tenant, scope, { parent: parent.id, cursor }, signal)),
    [scope.filter, scope.outline.archivedParents],
  );
  const totalOf = useTotals(parent.id);
  const note =
    (error && html`<${Failure} error=${error} retry=${retry} />`) ||
    (data?.items.length === 0 && `No ${scope.filter.archived ? "" : "live "}tags under it`) ||
    (data?.next &&
      html`<a href=${addressWith({ parent: parent.id })}>All the tags under ${parent.label}</a>`);
  return html`
    ${data?.items.map((tag) => html`<${Branch} key=${tag.id} tag=${tag} total=${totalOf(tag)} depth=${depth} ...${scope} />`)}
    ${note && html`<li class="tree-note" style=${{ "--depth": String(depth) }}>${note}</li>`}`;
}
