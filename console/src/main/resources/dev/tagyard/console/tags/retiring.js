// The dialogs that take a tag out of use. Each says how many entities that touches.

import { entities } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { notify, watchJob } from "../ui/notices.js";
import { TagInput } from "../ui/tag-input.js";
import { Chip } from "../ui/values.js";

/** @import { Owner } from "../api/client.js" */
/** @import { Tag } from "../api/types.js" */

/** @param {{ tag: Tag }} props */
function Reach({ tag }) {
  const { tenant } = useWorkspace();
  const fresh = useLoad((signal) => tenant.tag(tag.id, signal), [tag.id]).data ?? tag;
  return html`
    <p class="callout">
      <${Chip} tag=${tag} /> is on <strong>${entities(fresh.entities ?? 0)}</strong> in ${tenant.id}.
      ${tag.kind === "system" && " Other tenants may use it too."}
    </p>`;
}

/** @param {{ owner: Owner, tag: Tag }} props */
export function ArchiveTag({ owner, tag }) {
  async function archive() {
    await owner.editTag(tag, { archived: true });
    notify(`Archived ${tag.label}`);
  }
  return html`
    <${Dialog} title="Archive tag" action="Archive" onSubmit=${archive}>
      <${Reach} tag=${tag} />
      <p>It stays where it is, and cannot be applied anywhere else until you restore it.</p>
    <//>`;
}

/** @param {{ tag: Tag }} props */
export function MergeTag({ tag }) {
  const { tenant } = useWorkspace();
  const [into, setInto] = useState("");
  async function merge() {
    const what = `${tag.label} into ${into}`;
    const job = await tenant.mergeTag(tag, into);
    watchJob(tenant, job, {
      doing: `Merging ${what}`,
      done: `Merged ${what}`,
      total: tag.entities,
    });
  }
  return html`
    <${Dialog} title="Merge tag" action="Merge" onSubmit=${merge}>
      <${Reach} tag=${tag} />
      <p>Each entity gets the other tag instead, and “${tag.name}” becomes its alias. This cannot be undone.</p>
      <${Field} label="Merge into">
        <${TagInput} name="into" required placeholder="The tag to keep" except=${[tag.name]} value=${into} onChange=${setInto} />
      <//>
    <//>`;
}

/** @param {{ tag: Tag }} props */
export function DeleteTag({ tag }) {
  const { tenant } = useWorkspace();
  async function remove() {
    const job = await tenant.deleteTag(tag);
    watchJob(tenant, job, {
      doing: `Deleting ${tag.label}`,
      done: `Deleted ${tag.label}`,
      total: tag.entities,
    });
  }
  return html`
    <${Dialog} title="Delete tag" action="Delete" tone="danger" onSubmit=${remove}>
      <${Reach} tag=${tag} />
      <p>It is taken off them all, with its pending and ended taggings. This cannot be undone.</p>
    <//>`;
}
