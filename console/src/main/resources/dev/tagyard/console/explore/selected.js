// Changes to the rows that are ticked.

import { count, entities } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { ApplyDialog } from "../ui/apply-dialog.js";
import { changeEach } from "../ui/bulk-change.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Select } from "../ui/fields.js";
import { Await } from "../ui/states.js";

/** @import { Entity, Tagging } from "../api/types.js" */
/** @import { Request } from "../ui/apply-dialog.js" */

/** @param {{ selected: Entity[] }} props */
export function ApplyToSelected({ selected }) {
  const workspace = useWorkspace();
  const oneType = selected.every(({ type }) => type === selected[0].type);
  /** @param {Request} request */
  const apply = (request) =>
    changeEach(workspace, selected, { op: "apply", ...request }, request.tags[0]);
  return html`
    <${ApplyDialog} title="Tag ${entities(selected.length)}" entityType=${oneType ? selected[0].type : undefined} onApply=${apply} />`;
}

/** @param {{ selected: Entity[] }} props */
export function RemoveFromSelected({ selected }) {
  const workspace = useWorkspace();
  const { tenant, caller, can } = workspace;
  const whose = can("writer") ? {} : { tagger: caller.name };
  const loaded = useLoad((signal) => tenant.taggingsOn(selected, whose, signal), []);
  const taggings = loaded.data ?? [];
  const labels = new Map(taggings.map(({ tag }) => [tag.id, tag.label]));
  const [picked, setPicked] = useState("");
  const tag = picked || [...labels.keys()][0];

  const remove = () =>
    changeEach(
      workspace,
      selected,
      { op: "remove", tags: [tag], ...whose },
      labels.get(tag) ?? tag,
    );
  const hint = can("writer")
    ? "It is removed whoever applied it."
    : "Only your own taggings are removed.";
  return html`
    <${Dialog} title="Remove a tag" action="Remove" tone="danger" ready=${labels.size > 0} onSubmit=${remove}>
      <${Await} of=${loaded}>
        ${
          labels.size === 0
            ? html`<p>The selected rows have no tag${can("writer") ? "" : " that you applied"}.</p>`
            : html`
            <div class="stack">
              <${Field} label="Tag" hint=${hint}><${Select} name="tag" options=${[...labels]} value=${tag} onChange=${setPicked} /><//>
              <${Reach} taggings=${taggings.filter((tagging) => tagging.tag.id === tag)} />
            </div>`
        }
      <//>
    <//>`;
}

/** @param {{ taggings: Tagging[] }} props */
function Reach({ taggings }) {
  const holders = new Set(taggings.map(({ entity }) => JSON.stringify(entity)));
  const kinds = ["active", "pending", "ended"]
    .map((status) => ({
      status,
      found: taggings.filter((tagging) => tagging.status === status).length,
    }))
    .filter(({ found }) => found > 0)
    .map(({ status, found }) => count(found, `${status} tagging`));
  return html`<p class="callout">This removes ${kinds.join(" and ")} from <strong>${entities(holders.size)}</strong>.</p>`;
}
