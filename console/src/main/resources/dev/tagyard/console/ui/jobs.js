import { joined } from "../api/client.js";
import { inFormWords } from "../api/wording.js";
import { changes } from "../lib/changes.js";
import { count, entities, number } from "../lib/format.js";
import { sleep } from "../lib/timing.js";
import { show } from "./notices.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Owner } from "../api/owner.js" */
/** @import { Job } from "../api/types.js" */
/** @import { Workspace } from "../lib/workspace.js" */

/**
 * @typedef {object} Watch
 * @property {string} doing
 * @property {string | ((changed: number) => string)} done
 * @property {number | null} [total] how many entities there are to do
 * @property {() => unknown} [undo] offered once they have ended
 */

const FIRST_POLL_MS = 30;
const MAX_POLL_MS = 500;

/** @param {Job} job */
export function canCancel({ kind, status }) {
  return status === "running" && (kind === "bulk" || kind === "undo");
}

/**
 * Shows the progress of some jobs until they end, on whichever view is open.
 * @param {Owner} owner
 * @param {Job[]} jobs
 * @param {Watch} watch
 */
export async function watchJobs(owner, jobs, watch) {
  const { doing, done, total, undo } = watch;
  let latest = jobs;
  /** @param {"processed" | "changed" | "refused" | "skipped"} figure */
  const sum = (figure) => latest.reduce((all, job) => all + job[figure], 0);
  /** @param {Job["status"]} status */
  const any = (status) => latest.some((job) => job.status === status);
  const cancel = { label: "Cancel", run: () => Promise.all(jobs.map(owner.cancelJob)) };

  try {
    for (let pause = FIRST_POLL_MS; any("running"); pause = Math.min(2 * pause, MAX_POLL_MS)) {
      const progress = progressOf(sum("processed"), total);
      show(jobs, {
        status: "running",
        text: doing,
        ...progress,
        action: latest.some(canCancel) ? cancel : undefined,
      });
      await sleep(pause);
      latest = await Promise.all(
        latest.map((job) => (job.status === "running" ? owner.job(job) : job)),
      );
    }
    const [problem] = latest.flatMap(({ problems }) => problems);
    const finished = typeof done === "string" ? done : done(sum("changed"));
    const didNothing = typeof done !== "string" && sum("changed") === 0;
    const skipped =
      sum("skipped") > 0 &&
      `${count(sum("skipped"), "tagging")} had changed or ended since, and stayed so.`;
    show(jobs, {
      status: any("failed") || problem ? "failed" : "done",
      text: any("failed")
        ? `${doing} failed`
        : any("cancelled")
          ? `Cancelled. ${finished}`
          : finished,
      detail: [problem && refusals(sum("refused"), problem), skipped].filter(Boolean).join(" "),
      action: undo && !didNothing ? { label: "Undo", run: undo } : undefined,
    });
  } catch (error) {
    const detail = /** @type {Error} */ (error).message;
    show(jobs, { status: "failed", text: `${doing} may still be under way.`, detail });
  }
  changes.emit("written");
}

/**
 * Watches jobs that change taggings, and then offers an admin to undo them.
 * @param {Workspace} workspace
 * @param {Job[]} jobs
 * @param {Watch} watch
 */
export function watchUndoable({ tenant, can }, jobs, watch) {
  async function undo() {
    for (const { id } of jobs.toReversed()) await watchUndo(tenant, await tenant.undo({ job: id }));
  }
  return watchJobs(tenant, jobs, { ...watch, undo: can("admin") ? undo : undefined });
}

/**
 * @param {Tenant} tenant
 * @param {Job} job
 */
export function watchUndo(tenant, job) {
  return watchJobs(tenant, [job], {
    doing: "Undoing",
    done: (changed) =>
      changed === 0 ? "The undo changed no tagging" : `Undone, on ${entities(changed)}`,
  });
}

/**
 * @param {number} processed
 * @param {number | null} [total]
 */
function progressOf(processed, total) {
  return total && processed <= total
    ? { detail: `${number(processed)} of ${entities(total)}`, share: processed / total }
    : { detail: entities(processed) };
}

/**
 * @param {number} refused
 * @param {Job["problems"][number]} first
 */
export function refusals(refused, { entity, detail }) {
  return `${entities(refused)} refused it. ${joined(entity)}: ${inFormWords(detail)}`;
}
