import { number } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Combobox } from "./combobox.js";
import { Chip } from "./values.js";

/** @import { Page, Tag } from "../api/types.js" */
/** @import { Loaded } from "../lib/load.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Bound } from "./fields.js" */

const SUGGESTIONS = 8;
const RANKED_HERE = 50;

/**
 * The most used tags that start with some text.
 * @param {string | null} text null asks for none
 * @param {Params} [filter]
 */
export function useTagOptions(text, filter = {}) {
  const { tenant } = useWorkspace();
  const prefix = useSettled(text?.trim() ?? "");

  /** @type {(params: Params | false) => Loaded<Page<Tag> | null>} */
  const useTags = (params) =>
    useLoad(
      async (signal) => (params ? tenant.tags({ ...filter, prefix, ...params }, signal) : null),
      [params, filter, prefix],
    );

  // Ranking a large catalog can take a while, so the first tags by name stand in meanwhile.
  const first = useTags(text !== null && { limit: RANKED_HERE });
  const ranked = useTags(
    !first.loading && Boolean(first.data?.next) && { sort: "count", limit: SUGGESTIONS },
  );
  const tags = ((!ranked.loading && ranked.data) || first.data)?.items ?? [];

  const mostUsed = tags.toSorted((a, b) => (b.entities ?? 0) - (a.entities ?? 0));
  return mostUsed.slice(0, SUGGESTIONS).map((tag) => ({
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
