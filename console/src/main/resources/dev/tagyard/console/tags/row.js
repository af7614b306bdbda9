import { system } from "../api/client.js";
import { duration, entities } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { IconButton } from "../ui/icon.js";
import { notify, notifyFailure } from "../ui/notices.js";
import { TagLink } from "../ui/values.js";
import { TagEditor } from "./editor.js";
import { ArchiveTag, DeleteTag, MergeTag } from "./retiring.js";

/** @import { Tag } from "../api/types.js" */

const ALIASES_SHOWN = 3;

/** @param {{ tag: Tag }} props */
export function TagRow({ tag }) {
  const { link } = useWorkspace();
  const traits = [
    tag.entityTypes.length > 0 && `For ${tag.entityTypes.join(", ")}`,
    tag.group && `Group: ${tag.group}`,
    tag.activateAfter && `Starts after ${duration(tag.activateAfter)}`,
    tag.activeFor && `Lasts ${duration(tag.activeFor)}`,
    tag.aliases.length > 0 &&
      `Also ${tag.aliases.slice(0, ALIASES_SHOWN).join(", ")}${tag.aliases.length > ALIASES_SHOWN ? "…" : ""}`,
  ];
  return html`
    <li class="tag-row">
      <div class="cluster">
        <${TagLink} tag=${tag} />
        ${tag.kind === "system" && html`<span class="badge">System</span>`}
        ${tag.archived && html`<span class="badge warn">Archived</span>`}
      </div>
      <div class="about">
        <div class="clamp">${tag.description}</div>
        <small>${traits.filter(Boolean).join(" · ")}</small>
      </div>
      <a class="count" href=${link("explore", { all: tag.name })}>${entities(tag.entities ?? 0)}</a>
      <${TagActions} tag=${tag} />
    </li>`;
}

/** @param {{ tag: Tag }} props */
function TagActions({ tag }) {
  const { tenant, can, runsSystem } = useWorkspace();
  const custom = tag.kind === "custom";
  const owner = custom ? tenant : system;
  if (!can("writer")) return null;

  /** @param {unknown} dialog */
  const open = (dialog) => () => openDialog(html`<${dialog} owner=${owner} tag=${tag} />`);
  const restore = () =>
    owner
      .editTag(tag, { archived: false })
      .then(() => notify(`Restored ${tag.label}`), notifyFailure);

  return html`
    <div class="actions">
      ${
        (custom || runsSystem) &&
        html`
        <${IconButton} icon="edit" label="Edit ${tag.label}" onClick=${open(TagEditor)} />
        ${
          tag.archived
            ? html`<${IconButton} icon="restore" label="Restore ${tag.label}" onClick=${restore} />`
            : html`<${IconButton} icon="archive" label="Archive ${tag.label}" onClick=${open(ArchiveTag)} />`
        }`
      }
      ${
        custom &&
        can("admin") &&
        html`
        <${IconButton} icon="merge" label="Merge ${tag.label}" onClick=${open(MergeTag)} />
        <${IconButton} icon="trash" label="Delete ${tag.label}" onClick=${open(DeleteTag)} />`
      }
    </div>`;
}
