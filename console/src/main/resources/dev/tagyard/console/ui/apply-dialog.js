import { useForm } from "../lib/form.js";
import { html, useState } from "../preact.js";
import { Dialog } from "./dialog.js";
import { Field } from "./fields.js";
import { NO_SCHEDULE, ScheduleFields, scheduleOf } from "./schedule-fields.js";
import { TagInput } from "./tag-input.js";

/** @import { View } from "../preact.js" */
/** @typedef {{ tags: string[] }} Request and its schedule */

/**
 * Asks for a tag and its schedule.
 * @param {{ title: string, entityType?: string, tag?: string, onApply: (request: Request) => Promise<unknown>, preview?: (tag: string) => View }} props
 */
export function ApplyDialog({ title, entityType, tag: typed = "", onApply, preview }) {
  const [tag, setTag] = useState(typed);
  const schedule = useForm(NO_SCHEDULE);
  return html`
    <${Dialog} title=${title} action="Apply" onSubmit=${() => onApply({ tags: [tag], ...scheduleOf(schedule.values) })}>
      ${preview?.(tag)}
      <${Field} label="Tag">
        <${TagInput} name="tag" required filter=${{ entityType }} value=${tag} onChange=${setTag} />
      <//>
      <${ScheduleFields} form=${schedule} defaults />
    <//>`;
}
