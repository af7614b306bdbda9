import { number } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Combobox } from "./combobox.js";
import { Chip } from "./values.js";

/** @import { Tag } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Bound } from "./fields.js" */

const SUGGESTIONS = 8;

/**
 * The tags that someone may mean by some text, the best match first.
 * @param {string | null} text null asks for none
 * @param {Params} [filter]
 */
export function useTypeahead(text, filter = {}) {
  const { tenant } = useWorkspace();
  const search = useSettled(text?.trim() ?? "");
  const params = text !== null && {
    ...filter,
    ...(search ? { search } : { sort: "count" }),
    limit: SUGGESTIONS,
  };
  return (
    useLoad(async (signal) => (params ? (await tenant.tags(params, signal)).items : []), [params])
      .data ?? []
  );
}

/**
 * A tag as a suggestion. A system tag whose name a custom one has too can be named only by its id.
 * @param {Tag} tag
 * @param {Tag[]} among
 */
export function optionOf(tag, among) {
  const hidden =
    tag.kind === "system" && among.some((other) => other !== tag && other.name === tag.name);
  const place = hidden ? "system" : tag.parent && `in ${tag.parent.label}`;
  return {
    value: hidden ? tag.id : tag.name,
    view: html`<${Chip} tag=${tag} /><small class="grow clamp">${place}</small><small>${number(tag.entities ?? 0)}</small>`,
  };
}

/**
 * A field for one tag's name.
 * @param {Bound & { filter?: Params, except?: string }} props the id of a tag not to offer, and any attribute of an input
 */
export function TagInput({ filter, except, ...bound }) {
  const [focused, setFocused] = useState(false);
  const tags = useTypeahead(focused ? bound.value : null, filter);
  return html`
    <div class="tag-input" onfocusin=${() => setFocused(true)} onfocusout=${() => setFocused(false)}>
      <${Combobox} ...${bound} onPick=${bound.onChange}
        options=${tags.filter(({ id }) => id !== except).map((tag) => optionOf(tag, tags))} />
    </div>`;
}
