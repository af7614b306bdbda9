import { useMayCreateTags } from "../lib/catalog.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { EntityOpener } from "../ui/entity-opener.js";
import { Empty } from "../ui/states.js";
import { TagEditor } from "./editor.js";

/** What an empty tenant shows. */
export function FirstSteps() {
  const { tenant, can, link } = useWorkspace();
  const mayCreate = useMayCreateTags();
  return html`
    <${Empty} icon="tag" title="Nothing is tagged in ${tenant.id} yet">
      Tags go on entities: your own deals, films or tickets, each known by a type and an id.
    <//>
    ${
      can("tagger") &&
      html`
      <div class="first-steps">
        ${
          can("writer") &&
          html`
          <a href=${link("import")}><strong>Import a file</strong>Bring the tags you have, as CSV or Excel.</a>`
        }
        ${
          mayCreate &&
          html`
          <button onClick=${() => openDialog(html`<${TagEditor} owner=${tenant} />`)}>
            <strong>Create a tag</strong>Give it a colour and a lifetime.
          </button>`
        }
        <button onClick=${() => openDialog(html`<${EntityOpener} />`)}>
          <strong>Tag an entity</strong>Any type and id will do.
        </button>
      </div>`
    }`;
}
