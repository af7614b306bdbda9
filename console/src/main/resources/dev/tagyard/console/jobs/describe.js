/** @import { Job } from "../api/types.js" */
/** @import { IconName } from "../ui/icon.js" */

/** @type {Record<string, [IconName, string]>} */
const KINDS = {
  "delete-tag": ["trash", "Delete a tag"],
  "merge-tags": ["merge", "Merge tags"],
  "remove-tagger": ["minus", "Remove a tagger's taggings"],
  "run-rule": ["rule", "Run rules"],
  "erase-tenant": ["trash", "Erase a tenant"],
  bulk: ["edit", "Bulk change"],
};

/** @param {Job} job */
export function describe({ kind }) {
  const [icon, title] = KINDS[kind] ?? ["job", kind];
  return { icon, title };
}
