import { objectOf } from "../lib/json.js";
import { useLive } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Code, Field } from "../ui/fields.js";
import { Panel } from "../ui/page.js";
import { Await, Empty } from "../ui/states.js";

/** @import { EntityRef } from "../api/types.js" */

/** @param {{ entity: EntityRef }} props */
export function State({ entity }) {
  const { tenant } = useWorkspace();
  const loaded = useLive((signal) => tenant.entity(entity, signal), [entity]);
  const state = loaded.data?.state ?? {};
  const edit =
    loaded.data &&
    html`
    <button onClick=${() => openDialog(html`<${StateEditor} entity=${entity} state=${state} />`)}>Edit state</button>`;
  return html`
    <${Panel} title="State" actions=${edit}>
      <${Await} of=${loaded}>
        ${
          Object.keys(state).length === 0
            ? html`<${Empty} title="No state">Rules read an entity's state to tag it.<//>`
            : html`<pre class="padded state" tabindex="0">${JSON.stringify(state, null, 2)}</pre>`
        }
      <//>
    <//>`;
}

/** @param {{ entity: EntityRef, state: Record<string, unknown> }} props */
function StateEditor({ entity, state }) {
  const { tenant } = useWorkspace();
  const [text, setText] = useState(JSON.stringify(state, null, 2));
  const save = () => tenant.editState(entity, state, objectOf(text));
  return html`
    <${Dialog} title="Edit state" action="Save" onSubmit=${save}>
      <${Field} label="A JSON object" hint="Fields that you leave alone keep their latest values. Rules run on saving.">
        <${Code} name="state" rows="12" value=${text} onChange=${setText} />
      <//>
    <//>`;
}
