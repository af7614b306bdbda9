import { useForm } from "../lib/form.js";
import { count } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { instantOf } from "../lib/time.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Input } from "../ui/fields.js";
import { watchUndo } from "../ui/jobs.js";
import { Await } from "../ui/states.js";

/** @import { View } from "../preact.js" */

/**
 * Asks to confirm an undo, once a dry run has said how much it covers.
 * @param {{ title: string, request: () => object | null, inputs: unknown[], children: View }} props
 *   `request` gives null until the form is filled in
 */
function UndoDialog({ title, request, inputs, children }) {
  const { tenant } = useWorkspace();
  const matched = useLoad(async (signal) => {
    const asked = request();
    return asked && { asked, changes: await tenant.previewUndo(asked, signal) };
  }, inputs);
  const { data, loading } = matched;
  const undo = async () => data && void watchUndo(tenant, await tenant.undo(data.asked));
  return html`
    <${Dialog} title=${title} action="Undo" ready=${Boolean(data) && !loading} onSubmit=${undo}>
      ${children}
      <${Await} of=${matched}>
        ${
          data &&
          html`
          <p class="callout">
            This takes back <strong>${count(data.changes, "change")}</strong> to taggings, and restores any tag that was deleted or merged.
            A tagging that has changed since, or whose end has passed, is left as it is. States are not restored.
          </p>`
        }
      <//>
    <//>`;
}

/** @param {{ id: string, title: string }} props */
export function UndoJob({ id, title }) {
  return html`
    <${UndoDialog} title="Undo a job" request=${() => ({ job: id })} inputs=${[id]}><p><strong>${title}</strong></p><//>`;
}

export function UndoActor() {
  const { values, bind } = useForm({ actor: "", from: "", to: "" });
  const { from, to } = values;
  const actor = useSettled(values.actor);
  const request = () =>
    actor && from && actor === values.actor
      ? { actor, from: instantOf(from), to: to ? instantOf(to) : null }
      : null;
  return html`
    <${UndoDialog} title="Undo someone's changes" request=${request} inputs=${[actor, values]}>
      <${Field} label="Who" hint="As Activity names them. The jobs that they started count too."><${Input} required ...${bind("actor")} /><//>
      <div class="columns">
        <${Field} label="From"><${Input} type="datetime-local" required ...${bind("from")} /><//>
        <${Field} label="Until" hint="Leave it empty for now."><${Input} type="datetime-local" ...${bind("to")} /><//>
      </div>
    <//>`;
}
