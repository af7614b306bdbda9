import { save } from "../api/files.js";
import { inFormWords } from "../api/wording.js";
import { count, number } from "../lib/format.js";
import { html } from "../preact.js";
import { Icon } from "../ui/icon.js";
import { Chip } from "../ui/values.js";

/** @import { ImportResult } from "../api/types.js" */

const TAGS_SHOWN = 60;
const BYTE_ORDER_MARK = "\uFEFF";

/** @param {{ title: string, result: ImportResult, file: File }} props */
export function Report({ title, result, file }) {
  const { rows, applied, unchanged, skipped, rejected, createdTags, newTags, warnings } = result;
  const figures = {
    Rows: rows,
    "Taggings applied": applied,
    Unchanged: unchanged,
    "New tags": createdTags,
    "Rows skipped": skipped,
    "Rows rejected": rejected,
  };
  const shown = newTags.slice(0, TAGS_SHOWN);
  return html`
    <section class="stack report" role="status">
      <h3>${title}</h3>
      <dl class="figures">
        ${Object.entries(figures).map(([label, value]) => html`<div key=${label}><dt>${label}</dt><dd>${number(value)}</dd></div>`)}
      </dl>
      ${warnings.map(({ code, detail }) => html`<div key=${code} class="failure warning"><${Icon} name="warning" /><span>${inFormWords(detail)}</span></div>`)}
      ${
        shown.length > 0 &&
        html`
        <div class="cluster new-tags">
          <small>New tags</small>
          ${shown.map((label) => html`<${Chip} key=${label} tag=${{ label, color: null }} />`)}
          ${createdTags > shown.length && html`<small>and ${number(createdTags - shown.length)} more</small>`}
        </div>`
      }
      ${rejected > 0 && html`<${Rejects} result=${result} file=${file} />`}
    </section>`;
}

/** @param {{ result: ImportResult, file: File }} props */
function Rejects({ result: { rejected, problems, rejects = [] }, file }) {
  const download = () =>
    save(
      new Blob([BYTE_ORDER_MARK, ...rejects], { type: "text/csv" }),
      `${file.name.replace(/\.\w+(\.gz)?$/, "")}-rejected.csv`,
    );
  return html`
    <div class="table" tabindex="0">
      <table aria-label="Rejected rows">
        <thead><tr><th>Line</th><th>Why it is rejected</th></tr></thead>
        <tbody>${problems.map(({ line, detail }) => html`<tr><td>${line}</td><td class="wrap">${inFormWords(detail)}</td></tr>`)}</tbody>
      </table>
    </div>
    <div class="toolbar">
      <button type="button" onClick=${download}><${Icon} name="download" />Download ${count(rejected, "rejected row")}</button>
      <small>${rejected > problems.length && `Only the first ${problems.length} are listed here. `}Correct that file, and import it.</small>
    </div>`;
}
