import { entityPath } from "../api/client.js";
import { useForm } from "../lib/form.js";
import { go } from "../lib/route.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Dialog } from "./dialog.js";
import { Field, Input } from "./fields.js";

/** Goes to an entity's page, also if it has no tag yet. */
export function EntityOpener() {
  const { link } = useWorkspace();
  const { values, bind } = useForm({ type: "", id: "" });
  const open = () =>
    go(link(entityPath({ type: values.type.trim().toLowerCase(), id: values.id })));
  return html`
    <${Dialog} title="Open an entity" action="Open" onSubmit=${open}>
      <div class="columns">
        <${Field} label="Type"><${Input} required placeholder="deal" ...${bind("type")} /><//>
        <${Field} label="Id"><${Input} required placeholder="42" ...${bind("id")} /><//>
      </div>
    <//>`;
}
