import { joined, system } from "../api/client.js";
import { inFormWords } from "../api/wording.js";
import { count, entities, number } from "../lib/format.js";
import { usePages } from "../lib/pages.js";
import { bindParam, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { usePolling } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { Select } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { canCancel } from "../ui/jobs.js";
import { List } from "../ui/list.js";
import { notifyFailure } from "../ui/notices.js";
import { Page } from "../ui/page.js";
import { Empty, Progress } from "../ui/states.js";
import { EntityLink, Time } from "../ui/values.js";
import { describe } from "./describe.js";
import { UndoActor, UndoJob } from "./undo.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Job } from "../api/types.js" */

const PAGE_SIZE = 25;
/** A job's steps need not make events, so the feed does not tell of them all. */
const POLL_MS = 2000;
const STATUSES = {
  "": "All jobs",
  running: "Running",
  done: "Done",
  cancelled: "Cancelled",
  failed: "Failed",
};
/** @type {Record<string, string>} */
const UNITS = { "erase-tenant": "step", import: "row" };
const TONES = { running: "", done: "good", cancelled: "warn", failed: "bad" };

export function JobsView() {
  const { tenant, can, runsSystem } = useWorkspace();
  const { rest, params } = useStore(route);
  const owner = rest[0] === "system" && runsSystem ? system : tenant;
  const status = params.get("status");
  const jobs = usePages(
    (cursor, signal) => owner.jobs({ status, cursor, limit: PAGE_SIZE }, signal),
    [status],
  );
  usePolling(POLL_MS);

  /** @param {Job} job */
  const row = (job) => html`<${Row} key=${job.id} owner=${owner} job=${job} />`;
  const empty = html`
    <${Empty} icon="job" title=${status ? `No ${status} jobs` : "No jobs yet"}>Imports, merges, deletions, bulk changes and the runs of rules appear here.<//>`;
  const undo =
    owner === tenant &&
    can("admin") &&
    html`
    <button onClick=${() => openDialog(html`<${UndoActor} />`)}><${Icon} name="restore" />Undo someone's changes</button>`;
  return html`
    <${Page} title="Jobs" actions=${undo} tabs=${{ jobs: "This tenant", ...(runsSystem && { "jobs/system": "System jobs" }) }}>
      <div class="toolbar"><${Select} aria-label="Status" options=${STATUSES} ...${bindParam("status")} /></div>
      <div class="panel"><${List} of=${jobs} label="Jobs" row=${row} empty=${empty} /></div>
    <//>`;
}

/** @param {{ owner: Owner, job: Job }} props */
function Row({ owner, job }) {
  const { can } = useWorkspace();
  const { status, actor, createdAt, problems } = job;
  const { icon, title, undoable } = describe(job);
  const cancel = () => owner.cancelJob(job).catch((error) => notifyFailure(error, "Cancel"));
  return html`
    <li class="job">
      <span class="dot"><${Icon} name=${icon} /></span>
      <div class="grow">
        <div class="cluster"><strong>${title}</strong><span class="badge ${TONES[status]}">${STATUSES[status]}</span></div>
        <small>${actor && html`<bdi>${actor}</bdi> · `}<${Time} at=${createdAt} /> · ${figuresOf(job)}</small>
        ${status === "running" && html`<${Progress} label=${title} />`}
        ${problems.length > 0 && html`<${Refusals} job=${job} />`}
      </div>
      ${canCancel(job) && can("writer") && html`<button onClick=${cancel}>Cancel</button>`}
      ${
        undoable &&
        status !== "running" &&
        can("admin") &&
        html`<button onClick=${() => openDialog(html`<${UndoJob} id=${job.id} title=${title} />`)}>Undo</button>`
      }
    </li>`;
}

/** @param {Job} job */
function figuresOf({ kind, processed, changed, refused, skipped }) {
  return [
    kind in UNITS ? count(processed, UNITS[kind]) : entities(processed),
    (changed > 0 || kind === "bulk" || kind === "undo") && `${number(changed)} changed`,
    refused > 0 && `${number(refused)} refused`,
    skipped > 0 && `${count(skipped, "tagging")} left alone`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {{ job: Job }} props */
function Refusals({ job: { refused, problems } }) {
  return html`
    <details>
      <summary>${refused > problems.length ? `The first ${problems.length} refusals` : "Refusals"}</summary>
      <div class="table" tabindex="0">
        <table aria-label="Refusals">
          <tbody>
            ${problems.map(
              ({ entity, detail }) => html`
              <tr key=${joined(entity)}><td><${EntityLink} entity=${entity} /></td><td class="wrap">${inFormWords(detail)}</td></tr>`,
            )}
          </tbody>
        </table>
      </div>
    </details>`;
}
