import { capitalised } from "../lib/format.js";

/** @import { Job } from "../api/types.js" */
/** @import { IconName } from "../ui/icon.js" */

/** @type {Record<string, { icon: IconName, title: string, undoable?: boolean }>} */
const KINDS = {
  "delete-tag": { icon: "trash", title: "Delete a tag", undoable: true },
  "merge-tags": { icon: "merge", title: "Merge tags", undoable: true },
  "remove-tagger": { icon: "minus", title: "Remove a tagger's taggings", undoable: true },
  "run-rule": { icon: "rule", title: "Bring rules up to date" },
  "erase-tenant": { icon: "trash", title: "Erase a tenant" },
  "erase-entity": { icon: "trash", title: "Erase an entity" },
  "erase-tagger": { icon: "trash", title: "Erase a tagger" },
  bulk: { icon: "edit", title: "Bulk change", undoable: true },
  import: { icon: "upload", title: "Import a file", undoable: true },
  undo: { icon: "restore", title: "Undo", undoable: true },
};

/** @param {Job} job */
export function describe({ kind, summary }) {
  const known = KINDS[kind] ?? { icon: "job", title: kind };
  return summary ? { ...known, title: capitalised(summary) } : known;
}
