import { useOutline } from "../lib/catalog.js";
import { useLive } from "../lib/load.js";
import { filled, usePages, useTypedFilter } from "../lib/pages.js";
import { addressWith, bindParam, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Checkbox, SearchField, Select } from "../ui/fields.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { FirstSteps } from "./first-steps.js";
import { TagRow } from "./row.js";
import { Tree } from "./tree.js";

/** @import { Tag } from "../api/types.js" */
/** @import { Outline } from "../lib/catalog.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { View } from "../preact.js" */

const PAGE_SIZE = 50;

/** @param {{ kind?: "system" }} props */
export function Catalog({ kind }) {
  const { params } = useStore(route);
  const outline = useOutline();
  const search = useTypedFilter("search");
  const sort = params.get("sort");
  const filter = { kind, archived: params.get("archived") };

  const empty = search
    ? html`<${Empty} icon="search" title="No tag matches “${search}”">Search looks at names, labels and aliases.<//>`
    : html`<${NoLiveTags} kind=${kind} />`;
  return html`
    <div class="toolbar">
      <${SearchField} label="Search tags" ...${bindParam("search")} />
      <${Checkbox} ...${bindParam("archived")}>Show archived<//>
      <${Select} aria-label="Show as" options=${{ "": "As a tree", name: "By name", count: "Most used" }} ...${bindParam("sort")} />
    </div>
    ${
      search || sort
        ? html`<${FlatList} filter=${{ ...filter, search, sort }} outline=${outline} empty=${empty} />`
        : html`<${Tree} filter=${filter} outline=${outline} empty=${empty} />`
    }
    ${!kind && !search && outline.isUntouched && html`<div class="panel"><${FirstSteps} /></div>`}`;
}

/** @param {{ filter: Params, outline: Outline, empty: View }} props */
function FlatList({ filter, outline, empty }) {
  const { tenant } = useWorkspace();
  const tags = usePages(
    (cursor, signal) => tenant.tags({ ...filter, cursor, limit: PAGE_SIZE }, signal),
    [filter],
  );
  /** @param {Tag} tag */
  const row = (tag) =>
    html`<${TagRow} key=${tag.id} tag=${tag} isParent=${outline.isParent(tag.id)} />`;
  return html`<div class="panel"><${List} of=${tags} label="Tags" empty=${empty} row=${row} /></div>`;
}

/** @param {{ kind?: "system" }} props */
function NoLiveTags({ kind }) {
  const { tenant } = useWorkspace();
  const { data } = useLive(
    (signal) => filled((cursor) => tenant.tags({ kind, archived: true, limit: 1, cursor }, signal)),
    [kind],
  );
  if (!data) return null;
  if (data.items[0]?.archived) {
    return html`
      <${Empty} icon="archive" title=${kind ? "Every system tag is archived" : "Every tag is archived"}>
        Archived tags keep their taggings. <a href=${addressWith({ archived: true })}>Show them</a>
      <//>`;
  }
  return kind
    ? html`<${Empty} icon="tag" title="No system tags">A system tag is shared by every tenant.<//>`
    : data.items.length === 0 && html`<${FirstSteps} />`;
}
