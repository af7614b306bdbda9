import { headOf } from "../api/feed.js";
import { UndoJob } from "../jobs/undo.js";
import { submitting } from "../lib/form.js";
import { count } from "../lib/format.js";
import { same } from "../lib/json.js";
import { useLive } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { notify, notifyFailure } from "../ui/notices.js";
import { Failure, Progress } from "../ui/states.js";
import { isUnderWay } from "./draft.js";
import { Report } from "./report.js";

/** @import { View } from "../preact.js" */
/** @import { ImportResult } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Drafting, Run } from "./draft.js" */

/**
 * A dry run, then the import. Other options call for a new dry run, and so does a failure.
 * @param {{ draft: Drafting, params: Params, ready: boolean, children: View }} props `children` are the fields of `params`
 */
export function ImportSteps({ draft: { file, run, upload }, params: chosen, ready, children }) {
  const { link } = useWorkspace();
  const params = { ...chosen, rejects: true };
  const busy = isUnderWay(run);
  const tried = same(run?.params, params) ? run?.result : undefined;

  async function next() {
    const ended = await upload(params, !tried);
    if (!ended || ended.dry) return;
    if (ended.result)
      notify(`Imported ${count(ended.result.applied, "tagging")} from ${file?.name}`);
    else if (ended.error) notifyFailure(ended.error, `Importing ${file?.name}`);
  }

  return html`
    <form class="stack padded" onSubmit=${submitting(() => ready && next())}>
      <fieldset class="stack" disabled=${busy}>${children}</fieldset>
      ${tried && html`<${Report} title="Dry run: what the import would do" result=${tried} file=${file} />`}
      <${Status} run=${run} />
      ${
        run?.error &&
        !run.dry &&
        html`
        <p class="callout">
          <strong>The import did not finish, and the rows that it reached stay imported.</strong>${" "}
          <a href=${link("jobs")}>Jobs</a> shows how far it got. Importing the file again is safe.
        </p>`
      }
      <div>
        <button class="primary" aria-disabled=${busy || !ready}>
          ${tried ? `Import ${count(tried.rows - tried.rejected - tried.skipped, "row")}` : "Dry run"}
        </button>
      </div>
    </form>`;
}

/** @param {{ file: File, result: ImportResult }} props */
export function Imported({ file, result }) {
  const { can, link } = useWorkspace();
  const undo = () => openDialog(html`<${UndoJob} id=${result.job} title="Import ${file.name}" />`);
  return html`
    <div class="stack padded">
      <${Report} title="Imported" result=${result} file=${file} />
      <div class="cluster">
        <a class="button primary" href=${link("explore")}>Explore them</a>
        ${can("admin") && result.job && result.applied > 0 && html`<button onClick=${undo}>Undo the import</button>`}
      </div>
    </div>`;
}

/** @param {{ draft: Drafting }} props */
export function Restore({ draft: { run, upload } }) {
  const { tenant } = useWorkspace();
  async function restore() {
    const ended = await upload({}, false);
    if (ended?.error) notifyFailure(ended.error, "The restore");
  }
  return html`
    <div class="stack padded">
      ${
        run?.result
          ? html`<p role="status">Restored ${count(run.result.rows, "record")}.</p><${PausedWebhooks} />`
          : html`
          <p>This backup is restored into <strong>${tenant.id}</strong>, which must be empty. Any webhooks that it brings are paused.</p>
          <${Status} run=${run} />
          <div><button class="primary" aria-disabled=${isUnderWay(run)} onClick=${restore}>Restore</button></div>`
      }
    </div>`;
}

function PausedWebhooks() {
  const { tenant, link } = useWorkspace();
  const paused = useLive(tenant.webhooks, []).data?.items.filter(({ paused }) => paused).length;
  if (!paused) return null;
  return html`
    <p class="callout">
      <strong>${count(paused, "webhook is", "webhooks are")} paused</strong>, since the original tenant may still call the same receivers.
      ${" "}<a href=${link("activity/webhooks")}>Resume under Webhooks</a>
    </p>`;
}

/** @param {{ run?: Run }} props */
function Status({ run }) {
  return isUnderWay(run)
    ? html`<${UnderWay} ...${run} />`
    : html`<${Failure} error=${run?.error} />`;
}

/**
 * Buffers take megabytes of a file at once, so the tenant's events show what is really done.
 * @param {Run} run
 */
function UnderWay({ share, headBefore = Infinity }) {
  const { tenant } = useWorkspace();
  const written = (useLive((signal) => headOf(tenant, signal), []).data ?? 0) - headBefore;
  return html`
    <div role="status">
      <${Progress} label="Progress" share=${share < 1 ? share : undefined} />
      <small>${Math.floor(100 * share)}% sent${written > 0 && ` · ${count(written, "change")} written`}</small>
    </div>`;
}
