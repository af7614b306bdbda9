// Putting a tag under another: by a dialog, or by dragging its row.

import { system } from "../api/client.js";
import { addressAt, redirect, route } from "../lib/route.js";
import { Store, useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { notify, notifyFailure } from "../ui/notices.js";
import { TagInput } from "../ui/tag-input.js";

/** @import { Tag } from "../api/types.js" */
/** @import { Workspace } from "../lib/workspace.js" */

const dragged = new Store(/** @type {Tag | null} */ (null));

/**
 * @param {Workspace} workspace
 * @param {Tag} tag
 * @param {string | null} parent
 */
async function move({ ownerOf }, tag, parent) {
  const moved = await ownerOf(tag).editTag(tag, { parent });
  const { view, params } = route.value;
  if (moved.parent && view === "tags") {
    redirect(addressAt({ open: [...new Set([...params.getAll("open"), moved.parent.id])] }));
  }
  notify(
    `Moved ${tag.label} ${moved.parent ? `under ${moved.parent.label}` : "to the top level"}`,
    () => ownerOf(tag).editTag(moved, { parent: tag.parent?.id ?? null }),
  );
}

/** @param {{ tag: Tag }} props */
export function MoveTag({ tag }) {
  const workspace = useWorkspace();
  const [parent, setParent] = useState(tag.parent?.name ?? "");
  const typed = parent === tag.parent?.name ? tag.parent.id : parent.trim() || null;
  return html`
    <${Dialog} title="Move ${tag.label}" action="Move" onSubmit=${() => move(workspace, tag, typed)}>
      <${Field} label="Under" hint="The tags below it go with it. Leave this empty for the top level.">
        <${TagInput} name="parent" placeholder="The top level" except=${tag.id}
          filter=${{ kind: workspace.ownerOf(tag) === system && "system" }} value=${parent} onChange=${setParent} />
      <//>
    <//>`;
}

/**
 * Spread on a tag's row.
 * @param {Tag} tag
 */
export function dragging(tag) {
  return {
    draggable: true,
    onDragStart: (/** @type {DragEvent} */ event) => {
      event.dataTransfer?.setData("text/plain", tag.name);
      dragged.set(tag);
    },
    onDragEnd: () => dragged.set(null),
  };
}

/**
 * Spread on where a dragged tag can be dropped.
 * @param {Tag | null} parent null for the top level
 */
export function useDropping(parent) {
  const workspace = useWorkspace();
  const [over, setOver] = useState(false);

  /** @param {DragEvent} event */
  function drag(event) {
    const tag = dragged.value;
    if (!tag || tag.id === parent?.id || tag.parent?.id === parent?.id) return;
    event.preventDefault();
    setOver(event.type === "dragenter" || event.type === "dragover");
    if (event.type === "drop") {
      dragged.set(null);
      move(workspace, tag, parent?.id ?? null).catch((error) =>
        notifyFailure(error, `Moving ${tag.label}`),
      );
    }
  }
  return {
    "data-over": over || undefined,
    onDragEnter: drag,
    onDragOver: drag,
    onDragLeave: drag,
    onDrop: drag,
  };
}

export function TopLevelTarget() {
  const dropping = useDropping(null);
  return (
    useStore(dragged)?.parent &&
    html`<div class="top-level" ...${dropping}>Drop it here for the top level</div>`
  );
}
