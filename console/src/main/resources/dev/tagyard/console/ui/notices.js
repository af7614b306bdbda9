import { changes } from "../lib/changes.js";
import { entities, number } from "../lib/format.js";
import { Store, useStore } from "../lib/store.js";
import { sleep } from "../lib/timing.js";
import { html } from "../preact.js";
import { Icon, IconButton } from "./icon.js";
import { Progress } from "./states.js";

/** @import { Owner } from "../api/client.js" */
/** @import { Job } from "../api/types.js" */
/** @typedef {{ status: Job["status"], text: string, detail?: string, share?: number }} Notice */

const SHOWN_FOR_MS = 5000;
const JOB_POLL_MS = 300;
const MAX_SHOWN = 4;

const notices = new Store(/** @type {Map<object, Notice>} */ (new Map()));

/** @param {string} text */
export function notify(text) {
  show({}, { status: "done", text });
}

/**
 * Stays until it is dismissed.
 * @param {Error} error
 */
export function notifyFailure(error) {
  show({}, { status: "failed", text: error.message });
}

/**
 * Shows a job's progress until it ends, on whichever view is open.
 * @param {Owner} owner
 * @param {Job} job
 * @param {{ doing: string, done: string, total?: number | null }} words `total` counts entities
 */
export async function watchJob(owner, job, { doing, done, total }) {
  let latest = job;
  try {
    while (latest.status === "running") {
      const { processed } = latest;
      const progress =
        total && processed <= total
          ? { detail: `${number(processed)} of ${entities(total)}`, share: processed / total }
          : { detail: entities(processed) };
      show(job, { status: "running", text: doing, ...progress });
      await sleep(JOB_POLL_MS);
      latest = await owner.job(job);
    }
    show(job, {
      status: latest.status,
      text: latest.status === "done" ? done : `${doing} failed.`,
    });
  } catch (error) {
    const detail = /** @type {Error} */ (error).message;
    show(job, { status: "failed", text: `${doing} may still be under way.`, detail });
  }
  changes.emit("written");
}

/**
 * @param {object} id
 * @param {Notice} notice
 */
function show(id, notice) {
  notices.set(new Map([...new Map(notices.value).set(id, notice)].slice(-MAX_SHOWN)));
  if (notice.status === "done") setTimeout(() => dismiss(id), SHOWN_FOR_MS);
}

/** @param {object} id */
function dismiss(id) {
  notices.set(new Map([...notices.value].filter(([other]) => other !== id)));
}

export function Notices() {
  return html`
    <div class="notices" role="status">
      ${[...useStore(notices)].map(
        ([id, { status, text, detail, share }]) => html`
        <div key=${id} class="notice ${status}">
          <${Icon} name=${{ running: "clock", done: "check", failed: "warning" }[status]} />
          <div class="grow">
            <div>${text}</div>
            ${status === "running" && html`<${Progress} label=${text} share=${share} />`}
            ${detail && html`<small>${detail}</small>`}
          </div>
          ${
            status !== "running" &&
            html`
            <${IconButton} icon="close" label="Dismiss" onClick=${() => dismiss(id)} />`
          }
        </div>`,
      )}
    </div>`;
}
