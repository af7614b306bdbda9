// The dialogs that take a tag out of use. Each first says all that this touches.

import { on } from "../api/http.js";
import { count, entities } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { watchUndoable } from "../ui/jobs.js";
import { notify } from "../ui/notices.js";
import { Await } from "../ui/states.js";
import { TagInput } from "../ui/tag-input.js";
import { Chip } from "../ui/values.js";

/** @import { Job, Tag } from "../api/types.js" */
/** @import { Workspace } from "../lib/workspace.js" */
/** @import { View } from "../preact.js" */

/**
 * A dialog that cannot be confirmed before it has shown the tag's reach.
 * @param {{ tag: Tag, children: View }} props and those of a dialog
 */
function Retiring({ tag, children, ...dialog }) {
  const { tenant } = useWorkspace();
  const reach = useLive(async (signal) => {
    const [fresh, ended, isParent] = await Promise.all([
      tenant.tag(tag.id, signal),
      // There are then too many to count quickly.
      tenant
        .countTaggings({ tag: tag.id, status: "ended" }, signal)
        .catch(on("overloaded", () => null)),
      tenant.hasChildren(tag.id, signal),
    ]);
    return {
      active: fresh.entities ?? 0,
      pending: fresh.pending ?? 0,
      ended,
      isParent,
    };
  }, []);
  const { active = 0, pending, ended, isParent } = reach.data ?? {};
  const others = [
    pending && count(pending, "pending tagging"),
    ended && count(ended, "ended tagging"),
    isParent && "tags under it",
  ].filter(Boolean);
  return html`
    <${Dialog} ...${dialog} ready=${Boolean(reach.data)}>
      <${Await} of=${reach}>
        <p class="callout">
          <${Chip} tag=${tag} /> is on <strong>${entities(active)}</strong> in ${tenant.id}.
          ${others.length > 0 && html` It also has <strong>${others.join(" and ")}</strong>.`}
          ${ended === null && " Its ended taggings were not counted."}
          ${tag.kind === "system" && " Other tenants may use it too."}
        </p>
      <//>
      ${children}
    <//>`;
}

/** @param {{ tag: Tag }} props */
export function ArchiveTag({ tag }) {
  const owner = useWorkspace().ownerOf(tag);
  async function archive() {
    const archived = await owner.editTag(tag, { archived: true });
    notify(`Archived ${tag.label}`, () => owner.editTag(archived, { archived: false }));
  }
  return html`
    <${Retiring} tag=${tag} title="Archive tag" action="Archive" onSubmit=${archive}>
      <p>It stays where it is, and cannot be applied anywhere else until you restore it.</p>
    <//>`;
}

/**
 * If one of the tags is refused, those before it are still merged, and a notice says so.
 * @param {Workspace} workspace
 * @param {Tag[]} tags
 * @param {{ id: string, label: string }} into
 */
export async function merge(workspace, tags, into) {
  /** @type {Job[]} */
  const jobs = [];
  try {
    for (const tag of tags) jobs.push(await workspace.tenant.mergeTag(tag, into.id));
  } finally {
    const started = tags.slice(0, jobs.length);
    const what = `${started.length === 1 ? started[0].label : count(started.length, "tag")} into ${into.label}`;
    const total = started.reduce((sum, tag) => sum + (tag.entities ?? 0), 0);
    if (jobs.length > 0)
      watchUndoable(workspace, jobs, { doing: `Merging ${what}`, done: `Merged ${what}`, total });
  }
}

/** @param {{ tag: Tag }} props */
export function MergeTag({ tag }) {
  const workspace = useWorkspace();
  const [into, setInto] = useState("");
  return html`
    <${Retiring} tag=${tag} title="Merge tag" action="Merge" onSubmit=${async () => merge(workspace, [tag], await workspace.tenant.tag(into))}>
      <p>The other tag takes over its taggings and any tags under it, and “${tag.name}” becomes an alias. You can undo this from Jobs.</p>
      <${Field} label="Merge into">
        <${TagInput} name="into" required placeholder="The tag to keep" except=${tag.id} value=${into} onChange=${setInto} />
      <//>
    <//>`;
}

/** @param {{ tag: Tag }} props */
export function DeleteTag({ tag }) {
  const workspace = useWorkspace();
  async function remove() {
    const job = await workspace.tenant.deleteTag(tag);
    watchUndoable(workspace, [job], {
      doing: `Deleting ${tag.label}`,
      done: `Deleted ${tag.label}`,
      total: tag.entities,
    });
  }
  return html`
    <${Retiring} tag=${tag} title="Delete tag" action="Delete" tone="danger" onSubmit=${remove}>
      <p>All its taggings are removed, and any tags under it move up a level. You can undo this from Jobs.</p>
    <//>`;
}
