// Applies or removes a tag on several entities, and says how many that really changed.

import { entities } from "../lib/format.js";
import { refusals, watchUndoable } from "./jobs.js";
import { show } from "./notices.js";

/** @import { EntityRef } from "../api/types.js" */
/** @import { Workspace } from "../lib/workspace.js" */
/** @typedef {{ op: "apply" | "remove", tags: string[], tagger?: string }} Operation and any schedule */

/**
 * @param {Operation} operation
 * @param {string} label
 */
function wordsFor({ op }, label) {
  const [doing, done, place] =
    op === "apply" ? ["Applying", "Applied", "to"] : ["Removing", "Removed", "from"];
  return {
    doing: `${doing} ${label}`,
    done: (/** @type {number} */ changed) =>
      changed === 0 ? "Nothing was changed" : `${done} ${label} ${place} ${entities(changed)}`,
  };
}

/**
 * Starts a job on all that a filter finds.
 * @param {Workspace} workspace
 * @param {{ filter: object, total: number }} matches
 * @param {Operation} operation
 * @param {string} label
 */
export async function changeMatches(workspace, { filter, total }, operation, label) {
  const job = await workspace.tenant.bulk(filter, operation);
  watchUndoable(workspace, [job], { ...wordsFor(operation, label), total });
}

/**
 * @param {Workspace} workspace
 * @param {EntityRef[]} chosen
 * @param {Operation} operation
 * @param {string} label
 */
export async function changeEach(workspace, chosen, operation, label) {
  const { tenant, can } = workspace;
  const among = chosen.map(({ type, id }) => ({ type, id }));
  if (can("writer")) {
    return changeMatches(workspace, { filter: { among }, total: among.length }, operation, label);
  }

  // A tagger may start no job, and a batch does not say what it changed.
  const before = (await tenant.lookUp(among)).items;
  const { items } = await tenant.batch(among, operation);
  const after = (await tenant.lookUp(among)).items;
  const changed = after.filter(
    ({ latestEventId }, at) => latestEventId !== before[at].latestEventId,
  );
  const problems = items.flatMap(({ entity, problem }) =>
    problem ? [{ entity, ...problem }] : [],
  );
  show(among, {
    status: problems.length > 0 ? "failed" : "done",
    text: wordsFor(operation, label).done(changed.length),
    detail: problems[0] && refusals(problems.length, problems[0]),
  });
}
