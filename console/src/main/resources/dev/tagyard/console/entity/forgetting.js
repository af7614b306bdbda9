import { joined } from "../api/client.js";
import { count } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox } from "../ui/fields.js";
import { watchJobs, watchUndo } from "../ui/jobs.js";
import { notify } from "../ui/notices.js";
import { Await } from "../ui/states.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { EntityRef } from "../api/types.js" */
/** @import { View } from "../preact.js" */

/**
 * A dialog that cannot be confirmed before it has said what goes.
 * @param {{ entity: EntityRef, ready?: boolean, onSubmit: (taggings: number) => unknown, children: View }} props
 *   and those of a dialog
 */
function Deleting({ entity, ready = true, onSubmit, children, ...dialog }) {
  const { tenant } = useWorkspace();
  const taggings = useLive(
    (signal) => tenant.countTaggings({ entity: joined(entity) }, signal),
    [],
  );
  return html`
    <${Dialog} tone="danger" ...${dialog} ready=${ready && taggings.data !== undefined} onSubmit=${() => onSubmit(taggings.data ?? 0)}>
      <${Await} of=${taggings}>
        <p class="callout">
          This deletes the state of <strong>${joined(entity)}</strong>, and its <strong>${count(taggings.data ?? 0, "tagging")}</strong>.
        </p>
      <//>
      ${children}
    <//>`;
}

/** @param {{ entity: EntityRef }} props */
export function Forget({ entity }) {
  const { tenant, can } = useWorkspace();
  /** @param {number} taggings */
  async function forget(taggings) {
    await tenant.forget(entity);
    const undo = () => bringBack(tenant, entity, taggings);
    notify(`Forgot ${joined(entity)}`, can("admin") && taggings > 0 ? undo : undefined);
  }
  return html`
    <${Deleting} entity=${entity} title="Forget entity" action="Forget" onSubmit=${forget}>
      <p>Its history stays, so an admin can bring the taggings back. The state cannot be brought back.</p>
    <//>`;
}

/**
 * Forgetting is no job, so this undoes what its caller did in that millisecond, if that is all.
 * @param {Tenant} tenant
 * @param {EntityRef} entity
 * @param {number} taggings how many it had
 */
async function bringBack(tenant, entity, taggings) {
  const { items } = await tenant.history(entity, {});
  const deletion = items.find(({ type }) => type === "entity.deleted");
  const request = deletion && {
    actor: deletion.actorid,
    from: deletion.time,
    to: new Date(Date.parse(deletion.time) + 1).toISOString(),
  };
  if (!request || (await tenant.previewUndo(request)) !== taggings) {
    throw new Error(
      "It cannot be told apart from other changes. Use “Undo someone's changes” under Jobs.",
    );
  }
  await watchUndo(tenant, await tenant.undo(request));
}

/** @param {{ entity: EntityRef }} props */
export function Erase({ entity }) {
  const { tenant } = useWorkspace();
  const [sure, setSure] = useState(false);
  async function erase() {
    const job = await tenant.erase(entity);
    watchJobs(tenant, [job], {
      doing: `Erasing ${joined(entity)}`,
      done: `Erased ${joined(entity)}`,
    });
  }
  return html`
    <${Deleting} entity=${entity} title="Erase entity" action="Erase" ready=${sure} onSubmit=${erase}>
      <p>
        Its id and its taggings' metadata are then taken out of every event and job, as for a person who asks to be forgotten.
        That waits until webhooks have been told, for a day at most.
      </p>
      <${Checkbox} name="sure" value=${sure} onChange=${setSure}>I understand that this cannot be undone<//>
    <//>`;
}
