import { useForm } from "../lib/form.js";
import { html, useState } from "../preact.js";
import { Dialog } from "./dialog.js";
import { Field } from "./fields.js";
import { NO_SCHEDULE, ScheduleFields, scheduleOf } from "./schedule-fields.js";
import { TagInput } from "./tag-input.js";

/**
 * Asks for a tag and its schedule.
 * @param {{ title: string, entityType?: string, tag?: string, onApply: (request: object) => Promise<unknown> }} props
 */
export function ApplyDialog({ title, entityType, tag: typed = "", onApply }) {
  const [tag, setTag] = useState(typed);
  const schedule = useForm(NO_SCHEDULE);
  return html`
    <${Dialog} title=${title} action="Apply" onSubmit=${() => onApply({ tags: [tag], ...scheduleOf(schedule.values) })}>
      <${Field} label="Tag">
        <${TagInput} name="tag" required filter=${{ entityType }} value=${tag} onChange=${setTag} />
      <//>
      <${ScheduleFields} form=${schedule} unset="The tag's default" />
    <//>`;
}
