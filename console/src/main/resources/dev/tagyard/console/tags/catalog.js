import { usePages } from "../lib/load.js";
import { bindParam, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Checkbox, SearchField, Select } from "../ui/fields.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { FirstSteps } from "./first-steps.js";
import { TagRow } from "./row.js";

/** @import { Tag } from "../api/types.js" */

const PAGE_SIZE = 50;

/** @param {{ kind?: "system" }} props */
export function Catalog({ kind }) {
  const { tenant } = useWorkspace();
  const { params } = useStore(route);
  const prefix = useSettled(params.get("prefix")?.trim() ?? "");
  const filter = { kind, prefix, sort: params.get("sort"), archived: params.get("archived") };
  const tags = usePages(
    (cursor, signal) => tenant.tags({ ...filter, cursor, limit: PAGE_SIZE }, signal),
    [filter],
  );

  const listed = tags.data?.items ?? [];
  const onlyUnusedSystemTags =
    !kind &&
    !prefix &&
    !tags.back &&
    !tags.forward &&
    listed.length > 0 &&
    listed.every((tag) => tag.kind === "system" && tag.entities === 0);

  function empty() {
    if (prefix)
      return html`<${Empty} icon="search" title="No tag starts with “${prefix}”">Search looks at the start of names and aliases.<//>`;
    if (kind)
      return html`<${Empty} icon="tag" title="No system tags">A system tag is shared by every tenant.<//>`;
    return html`<${FirstSteps} />`;
  }

  return html`
    <div class="toolbar">
      <${SearchField} label="Search tags" ...${bindParam("prefix")} />
      <${Checkbox} ...${bindParam("archived")}>Show archived<//>
      <${Select} aria-label="Sort" options=${{ "": "By name", count: "Most used" }} ...${bindParam("sort")} />
    </div>
    <div class="panel">
      <${List} of=${tags} label="Tags" empty=${empty()}
        row=${(/** @type {Tag} */ tag) => html`<${TagRow} key=${tag.id} tag=${tag} />`} />
    </div>
    ${onlyUnusedSystemTags && html`<div class="panel"><${FirstSteps} /></div>`}`;
}
