import { joined } from "../api/client.js";
import { entities } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { ApplyDialog } from "../ui/apply-dialog.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Field, Select } from "../ui/fields.js";
import { notify } from "../ui/notices.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Entity } from "../api/types.js" */

/** @param {{ selected: Entity[] }} props */
export function BulkActions({ selected }) {
  const { tenant } = useWorkspace();
  const oneType = selected.every(({ type }) => type === selected[0].type);

  /** @param {object} request */
  async function apply(request) {
    await runOnAll(tenant, selected, { op: "apply", ...request });
    notify(`Tagged ${entities(selected.length)}`);
  }

  const applying = html`
    <${ApplyDialog} title="Tag ${entities(selected.length)}" entityType=${oneType ? selected[0].type : undefined} onApply=${apply} />`;
  return html`
    <span class="muted">${selected.length} selected</span>
    <button onClick=${() => openDialog(applying)}>Apply a tag</button>
    <button onClick=${() => openDialog(html`<${RemoveDialog} selected=${selected} />`)}>Remove a tag</button>`;
}

/** @param {{ selected: Entity[] }} props */
function RemoveDialog({ selected }) {
  const { tenant, caller, can } = useWorkspace();
  const labels = new Map(selected.flatMap(({ tags }) => tags.map(({ id, label }) => [id, label])));
  const [tag, setTag] = useState([...labels.keys()][0]);
  const holders = selected.filter(({ tags }) => tags.some(({ id }) => id === tag));
  const whose = can("writer") ? {} : { tagger: caller.name };

  async function remove() {
    await runOnAll(tenant, holders, { op: "remove", tags: [tag], ...whose });
    notify(
      `Removed ${can("writer") ? "" : "your "}${labels.get(tag)} from ${entities(holders.length)}`,
    );
  }

  const hint = can("writer")
    ? "It is removed whoever applied it."
    : "Only your own taggings are removed.";
  return html`
    <${Dialog} title="Remove a tag from ${entities(holders.length)}" action="Remove" tone="danger" onSubmit=${remove}>
      <${Field} label="Tag" hint=${hint}>
        <${Select} name="tag" options=${[...labels]} value=${tag} onChange=${setTag} />
      <//>
    <//>`;
}

/**
 * Fails if any entity was refused, saying how many were not.
 * @param {Tenant} tenant
 * @param {Entity[]} selected
 * @param {object} operation
 */
async function runOnAll(tenant, selected, operation) {
  const { items } = await tenant.batch(selected, operation);
  const refused = items.filter(({ problem }) => problem);
  if (refused.length > 0) {
    const [{ entity, problem }] = refused;
    const done = items.length - refused.length;
    throw new Error(
      `${entities(done)} done, ${refused.length} refused. ${joined(entity)}: ${problem?.detail}`,
    );
  }
}
