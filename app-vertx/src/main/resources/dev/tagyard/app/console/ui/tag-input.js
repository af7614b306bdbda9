import { number } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Combobox } from "./combobox.js";
import { Chip } from "./values.js";

/** @import { Params } from "../lib/params.js" */
/** @import { Bound } from "./fields.js" */

const SUGGESTIONS = 8;

/**
 * The most used tags that start with some text.
 * @param {string | null} text null asks for none
 * @param {Params} [filter]
 */
export function useTagOptions(text, filter = {}) {
  const { tenant } = useWorkspace();
  const prefix = useSettled(text?.trim() ?? "");
  const params = { ...filter, prefix, sort: "count", limit: SUGGESTIONS };
  const { data } = useLoad(
    async (signal) => (text === null ? [] : (await tenant.tags(params, signal)).items),
    [text === null, params],
  );
  return (data ?? []).map((tag) => ({
    value: tag.name,
    view: html`<${Chip} tag=${tag} /><small>${number(tag.entities ?? 0)}</small>`,
  }));
}

/**
 * A field for one tag's name.
 * @param {Bound & { filter?: Params, except?: string[] }} props and any attribute of an input
 */
export function TagInput({ filter, except = [], ...bound }) {
  const [focused, setFocused] = useState(false);
  const options = useTagOptions(focused ? bound.value : null, filter);
  return html`
    <div class="tag-input" onfocusin=${() => setFocused(true)} onfocusout=${() => setFocused(false)}>
      <${Combobox} ...${bound} onPick=${bound.onChange}
        options=${options.filter((option) => !except.includes(option.value))} />
    </div>`;
}
