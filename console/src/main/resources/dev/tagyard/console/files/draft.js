// The import that the user is working on. It lives outside the view, so that leaving loses nothing.

import { headOf } from "../api/feed.js";
import { importFile } from "../api/files.js";
import { changes } from "../lib/changes.js";
import { Store, useStore } from "../lib/store.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { ImportResult } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */

/**
 * One upload of the file. It is under way until it has a result or an error.
 * @typedef {object} Run
 * @property {Params} params
 * @property {boolean} dry
 * @property {number} share of the file that is sent
 * @property {number} [headBefore] how many events the tenant had before it wrote any
 * @property {ImportResult} [result]
 * @property {Error} [error]
 */

/**
 * @typedef {object} Draft
 * @property {File} [file]
 * @property {Record<string, string | boolean>} options the import's parameters that the user has set
 * @property {Record<number, string>} uses the user's choice of column, by position in the file
 * @property {Run} [run]
 */

/** @type {Map<string, Store<Draft>>} */
const drafts = new Map();

/** @param {Tenant} tenant */
function storeOf({ id }) {
  const store = drafts.get(id) ?? new Store(/** @type {Draft} */ ({ options: {}, uses: {} }));
  drafts.set(id, store);
  return store;
}

/** @param {Run} [run] */
export function isUnderWay(run) {
  return run !== undefined && !run.result && !run.error;
}

/** @param {Event} event */
function askFirst(event) {
  if ([...drafts.values()].some(({ value }) => isUnderWay(value.run))) event.preventDefault();
}
addEventListener("beforeunload", askFirst);

/** @param {Tenant} tenant */
export function useDraft(tenant) {
  const store = storeOf(tenant);
  /** @param {Partial<Draft>} some */
  const set = (some) => store.set({ ...store.value, ...some });

  /**
   * @param {Params} params
   * @param {boolean} dry
   * @returns {Promise<Run | undefined>} once it has ended
   */
  async function upload(params, dry) {
    const { file } = store.value;
    if (!file || isUnderWay(store.value.run)) return undefined;
    /** @type {Run} */
    let run = { params, dry, share: 0 };
    /** @param {Partial<Run>} some */
    const update = (some) => set({ run: (run = { ...run, ...some }) });
    update({});
    try {
      if (!dry) update({ headBefore: await headOf(tenant) });
      update({
        result: await importFile(tenant, file, { ...params, "dry-run": dry }, (share) =>
          update({ share }),
        ),
      });
    } catch (error) {
      update({ error: /** @type {Error} */ (error) });
    }
    changes.emit("written");
    return run;
  }

  return {
    ...useStore(store),
    set,
    upload,
    /** @param {File} [file] */
    choose: (file) => store.set({ file, options: {}, uses: {} }),
  };
}

/** @typedef {ReturnType<typeof useDraft>} Drafting */
