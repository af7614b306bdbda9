import { inFormWords } from "../api/wording.js";
import { objectOf } from "../lib/json.js";
import { useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Code, Field } from "../ui/fields.js";

/**
 * Tries a condition on a sample state while either is typed.
 * @param {{ when: string }} props
 */
export function Preview({ when }) {
  const { tenant } = useWorkspace();
  const [sample, setSample] = useState('{"amount": 60000, "stage": "quoted"}');
  const condition = useSettled(when.trim());
  const state = useSettled(sample);
  const { data, error } = useLoad(
    async (signal) => (condition ? tenant.previewRule(condition, objectOf(state), signal) : null),
    [condition, state],
  );

  function verdict() {
    const fault = error?.message ?? (data?.error && inFormWords(data.error));
    if (fault) return html`<span class="verdict bad">${fault}</span>`;
    if (!data) return "The condition is tried on this as you type.";
    return data.matches
      ? html`<span class="verdict good">Matches</span>`
      : html`<span class="verdict">Does not match</span>`;
  }

  return html`
    <${Field} label="Sample state" hint=${html`<span role="status">${verdict()}</span>`}>
      <${Code} name="sample" rows="3" value=${sample} onChange=${setSample} />
    <//>`;
}
