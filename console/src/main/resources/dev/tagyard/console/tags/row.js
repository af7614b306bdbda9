import { duration, entities, number } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { IconButton } from "../ui/icon.js";
import { notify, notifyFailure } from "../ui/notices.js";
import { TagLink } from "../ui/values.js";
import { TagEditor } from "./editor.js";
import { dragging, MoveTag, useDropping } from "./moving.js";
import { ArchiveTag, DeleteTag, MergeTag } from "./retiring.js";

/** @import { Tag } from "../api/types.js" */
/** @import { Workspace } from "../lib/workspace.js" */
/** @import { View } from "../preact.js" */

const ALIASES_SHOWN = 3;

/**
 * @param {{ tag: Tag, isParent: boolean, inTree?: { depth: number, total?: number, toggler: View } }} props
 *   `total` counts the entities that have it or a tag below it
 */
export function TagRow({ tag, isParent, inTree }) {
  const workspace = useWorkspace();
  const dropping = useDropping(tag);
  const own = tag.entities ?? 0;
  const total = inTree?.total ?? (isParent ? undefined : own);
  const traits = [
    !inTree && tag.parent && `Under ${tag.parent.label}`,
    tag.entityTypes.length > 0 && `For ${tag.entityTypes.join(", ")}`,
    tag.group && `Group: ${tag.group}`,
    tag.activateAfter && `Starts after ${duration(tag.activateAfter)}`,
    tag.activeFor && `Lasts ${duration(tag.activeFor)}`,
    tag.aliases.length > 0 &&
      `Also ${tag.aliases.slice(0, ALIASES_SHOWN).join(", ")}${tag.aliases.length > ALIASES_SHOWN ? "…" : ""}`,
  ];
  return html`
    <li class="tag-row" style=${{ "--depth": String(inTree?.depth ?? 0) }}
      ...${inTree && dropping} ...${inTree && mayEdit(workspace, tag) && dragging(tag)}>
      <div class="named">
        ${inTree?.toggler}
        <${TagLink} tag=${tag} />
        ${tag.kind === "system" && html`<span class="badge">System</span>`}
        ${tag.archived && html`<span class="badge warn">Archived</span>`}
      </div>
      <div class="about">
        <div class="clamp">${tag.description}</div>
        <small>${traits.filter(Boolean).join(" · ")}</small>
      </div>
      <a class="count" href=${workspace.link("explore", { all: tag.id })}>
        ${total === undefined ? `${number(own)} directly` : entities(total)}
        ${isParent && own > 0 && total !== undefined && total > own && html`<small>${number(own)} directly</small>`}
        ${Boolean(tag.pending) && html`<small>${number(tag.pending ?? 0)} pending</small>`}
      </a>
      <${TagActions} tag=${tag} />
    </li>`;
}

/**
 * @param {Workspace} workspace
 * @param {Tag} tag
 */
function mayEdit({ can, runsSystem }, tag) {
  return tag.kind === "custom" ? can("writer") : runsSystem;
}

/** @param {{ tag: Tag }} props */
function TagActions({ tag }) {
  const workspace = useWorkspace();
  const owner = workspace.ownerOf(tag);
  if (!workspace.can("writer")) return null;

  /** @param {unknown} dialog */
  const open = (dialog) => () => openDialog(html`<${dialog} owner=${owner} tag=${tag} />`);
  const restore = () =>
    owner.editTag(tag, { archived: false }).then(
      () => notify(`Restored ${tag.label}`),
      (error) => notifyFailure(error, `Restoring ${tag.label}`),
    );

  return html`
    <div class="actions">
      ${
        mayEdit(workspace, tag) &&
        html`
        <${IconButton} icon="edit" label="Edit ${tag.label}" onClick=${open(TagEditor)} />
        <${IconButton} icon="move" label="Move ${tag.label}" onClick=${open(MoveTag)} />
        ${
          tag.archived
            ? html`<${IconButton} icon="restore" label="Restore ${tag.label}" onClick=${restore} />`
            : html`<${IconButton} icon="archive" label="Archive ${tag.label}" onClick=${open(ArchiveTag)} />`
        }`
      }
      ${
        tag.kind === "custom" &&
        workspace.can("admin") &&
        html`
        <${IconButton} icon="merge" label="Merge ${tag.label}" onClick=${open(MergeTag)} />
        <${IconButton} icon="trash" label="Delete ${tag.label}" onClick=${open(DeleteTag)} />`
      }
    </div>`;
}
