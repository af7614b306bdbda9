import { submitting } from "../lib/form.js";
import { html, useLayoutEffect, useRef, useState } from "../preact.js";
import { Combobox } from "../ui/combobox.js";
import { Icon } from "../ui/icon.js";
import { useTypeahead } from "../ui/tag-input.js";
import { completions } from "./completions.js";
import { wordAt } from "./query.js";

/** @import { Problem } from "../api/http.js" */

/** @param {{ query: string, groups: string[], fault?: Problem, onSearch: (query: string) => void }} props */
export function QueryBox({ query, groups, fault, onSearch }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const input = () => form.current?.querySelector("input");
  const [text, setText] = useState(query);
  const [caret, setCaret] = useState(/** @type {number | null} */ (null));
  useLayoutEffect(() => setText(query), [query]);

  const word = wordAt(text, caret ?? 0);
  const wantsTag = caret !== null && (word.wanted === "term" || word.wanted === "tag");
  const tags = useTypeahead(wantsTag ? word.prefix : null);

  const followCaret = () => setCaret(input()?.selectionStart ?? 0);

  /** @param {string} typed */
  function type(typed) {
    setText(typed);
    followCaret();
  }

  /** @param {string} completion */
  function complete(completion) {
    const field = input();
    const closed = completion.endsWith(") ") && word.wanted !== "term" && text[word.end] === ")";
    field?.setRangeText(completion, word.start, word.end + Number(closed), "end");
    field?.dispatchEvent(new Event("input"));
  }

  return html`
    <form class="toolbar" role="search" ref=${form} onSubmit=${submitting(() => onSearch(text.trim()))}>
      <div class="search query">
        <${Icon} name="search" />
        <${Combobox} name="q" aria-label="Query" placeholder="(hot-lead OR warm-lead) AND NOT do-not-call"
          aria-invalid=${Boolean(fault)} value=${text} options=${completions(word, tags, groups)}
          onChange=${type} onPick=${complete} onFocus=${followCaret} onKeyUp=${followCaret} onPointerUp=${followCaret} />
      </div>
      <button class="primary">Search</button>
    </form>
    ${fault && html`<${Fault} query=${query} fault=${fault} />`}`;
}

/** @param {{ query: string, fault: Problem }} props */
function Fault({ query, fault: { position = 0, message } }) {
  const points = [...query];
  const [, word, after] = /^(\S*)(.*)$/s.exec(points.slice(position).join("")) ?? [];
  return html`
    <div class="failure fault" role="alert">
      <code>${points.slice(0, position).join("")}<mark>${word || "  "}</mark>${after}</code>
      <span>${message}</span>
    </div>`;
}
