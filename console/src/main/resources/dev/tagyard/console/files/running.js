import { submitting } from "../lib/form.js";
import { count, number } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { notify } from "../ui/notices.js";
import { useUpload } from "./upload.js";

/** @import { View } from "../preact.js" */
/** @import { ImportResult } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */

/**
 * A dry run, then the import. Other options call for a new dry run.
 * @param {{ file: File, params: Params, children: View }} props `children` are the fields of `params`
 */
export function ImportSteps({ file, params, children }) {
  const { link } = useWorkspace();
  const { busy, start, status } = useUpload(file, "text/csv");
  const [last, setLast] = useState(
    /** @type {{ of: string, dry: boolean, result: ImportResult } | null} */ (null),
  );
  const of = JSON.stringify(params);
  const outcome = last?.of === of ? last : null;

  function next() {
    const dry = !outcome?.dry;
    start({ ...params, "dry-run": dry }, (result) => {
      setLast({ of, dry, result });
      if (!dry) notify(`Imported ${count(result.applied, "tagging")}`);
    });
  }

  if (outcome && !outcome.dry) {
    return html`
      <div class="stack padded">
        <${Report} title="Imported" result=${outcome.result} />
        <div><a class="button primary" href=${link("explore")}>Explore them</a></div>
      </div>`;
  }
  return html`
    <form class="stack padded" onSubmit=${submitting(next)}>
      <fieldset class="stack" disabled=${busy}>${children}</fieldset>
      ${outcome && html`<${Report} title="Dry run: nothing has changed yet" result=${outcome.result} />`}
      ${status}
      <div>
        <button class="primary" aria-disabled=${busy}>
          ${outcome ? `Import ${count(outcome.result.rows - outcome.result.rejected, "row")}` : "Dry run"}
        </button>
      </div>
    </form>`;
}

/** @param {{ file: File }} props */
export function Restore({ file }) {
  const { tenant } = useWorkspace();
  const { busy, start, status } = useUpload(file, "application/x-ndjson");
  const [result, setResult] = useState(/** @type {ImportResult | null} */ (null));
  return html`
    <div class="stack padded">
      ${
        result
          ? html`<p role="status">Restored ${count(result.rows, "record")}.</p>`
          : html`
          <p>This backup is restored as it is into <strong>${tenant.id}</strong>, which must be empty.</p>
          ${status}
          <div><button class="primary" aria-disabled=${busy} onClick=${() => start({}, setResult)}>Restore</button></div>`
      }
    </div>`;
}

/** @param {{ title: string, result: ImportResult }} props */
function Report({ title, result: { rows, applied, unchanged, rejected, problems } }) {
  const figures = {
    Rows: rows,
    "New or changed taggings": applied,
    Unchanged: unchanged,
    "Rows rejected": rejected,
  };
  return html`
    <section class="stack report" role="status">
      <h3>${title}</h3>
      <dl class="figures">
        ${Object.entries(figures).map(([label, value]) => html`<div key=${label}><dt>${label}</dt><dd>${number(value)}</dd></div>`)}
      </dl>
      ${
        problems.length > 0 &&
        html`
        <div class="table" tabindex="0">
          <table aria-label="Rejected rows">
            <thead><tr><th>Line</th><th>Why it is rejected</th></tr></thead>
            <tbody>${problems.map(({ line, detail }) => html`<tr><td>${line}</td><td class="wrap">${detail}</td></tr>`)}</tbody>
          </table>
        </div>`
      }
      ${rejected > problems.length && html`<small>Only the first ${problems.length} are listed.</small>`}
    </section>`;
}
