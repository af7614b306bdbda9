import { useForm } from "../lib/form.js";
import { useLoad } from "../lib/load.js";
import { keyOf, spells } from "../lib/names.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog } from "./dialog.js";
import { Field } from "./fields.js";
import { NO_SCHEDULE, ScheduleFields, scheduleOf } from "./schedule-fields.js";
import { TagInput, useTypeahead } from "./tag-input.js";

/** @import { View } from "../preact.js" */
/** @typedef {{ tags: string[] }} Request and its schedule */

/**
 * Asks for a tag and its schedule.
 * @param {{ title: string, entityType?: string, tag?: string, onApply: (request: Request) => Promise<unknown>, preview?: (tag: string) => View }} props
 */
export function ApplyDialog({ title, entityType, tag: typed = "", onApply, preview }) {
  const [tag, setTag] = useState(typed);
  const schedule = useForm(NO_SCHEDULE);
  const rivals = useRivals(tag);
  return html`
    <${Dialog} title=${title} action="Apply" onSubmit=${() => onApply({ tags: [tag], ...scheduleOf(schedule.values) })}>
      ${preview?.(tag)}
      <${Field} label="Tag" hint=${rivals && `It replaces any other ${rivals}.`}>
        <${TagInput} name="tag" required filter=${{ entityType }} value=${tag} onChange=${setTag} />
      <//>
      <${ScheduleFields} form=${schedule} defaults />
    <//>`;
}

/**
 * What to call the tags that this one takes off an entity, if there are any.
 * @param {string} typed
 */
function useRivals(typed) {
  const { tenant } = useWorkspace();
  const policy = useLoad(tenant.policy, []).data;
  const tag = useTypeahead(typed.trim() || null).find(({ name, aliases }) =>
    [name, ...aliases].some((other) => spells(typed, other)),
  );
  const key = keyOf(tag ?? { name: typed });
  return [
    tag?.group && `tag of the group ${tag.group}`,
    key && policy?.singleValued.some((other) => spells(key, other)) && `value of ${key}`,
  ]
    .filter(Boolean)
    .join(" or ");
}
