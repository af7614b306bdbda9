// Changes to all that a search finds. Each is a job, and first shows how far it reaches.

import { entities } from "../lib/format.js";
import { useLive, useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { ApplyDialog } from "../ui/apply-dialog.js";
import { changeMatches } from "../ui/bulk-change.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { Failure } from "../ui/states.js";
import { TagInput } from "../ui/tag-input.js";
import { isBlank } from "./filters.js";
import { queryOf, spelled } from "./query.js";

/** @import { Request } from "../ui/apply-dialog.js" */
/** @import { Filter } from "./filters.js" */
/** @typedef {{ filter: Filter, total: number }} Matches */

/** @param {Matches} matches */
export function ApplyToMatches(matches) {
  const workspace = useWorkspace();
  const { filter } = matches;
  /** @param {Request} request */
  const apply = (request) =>
    changeMatches(workspace, matches, { op: "apply", ...request }, request.tags[0]);
  return html`
    <${ApplyDialog} title="Tag all matches" entityType=${filter.type.length === 1 ? filter.type[0] : undefined} onApply=${apply}
      preview=${(/** @type {string} */ tag) => html`<${Preview} ...${matches} op="apply" tag=${tag} />`} />`;
}

/** @param {Matches} matches */
export function RemoveFromMatches(matches) {
  const workspace = useWorkspace();
  const [tag, setTag] = useState("");
  const remove = () => changeMatches(workspace, matches, { op: "remove", tags: [tag] }, tag);
  return html`
    <${Dialog} title="Remove a tag from all matches" action="Remove" tone="danger" onSubmit=${remove}>
      <${Preview} ...${matches} op="remove" tag=${tag} />
      <${Field} label="Tag" hint="It is removed whoever applied it, and so are its pending and ended taggings.">
        <${TagInput} name="tag" required filter=${{ archived: true }} value=${tag} onChange=${setTag} />
      <//>
    <//>`;
}

/** @param {Matches & { op: "apply" | "remove", tag: string }} props */
function Preview({ filter, total, op, tag: typed }) {
  const { tenant } = useWorkspace();
  const tag = useSettled(typed.trim());
  const matched = useLive((signal) => tenant.countEntities(filter, signal), []);
  // With a tagger in the filter, the count would be of that tagger's taggings alone.
  const counts = tag !== "" && filter.tagger.length === 0;
  const having = useLoad(
    async (signal) => {
      const q = [queryOf(filter), `only(${spelled(tag)})`]
        .filter(Boolean)
        .map((part) => `(${part})`)
        .join(" AND ");
      return counts ? tenant.countEntities({ type: filter.type, q }, signal) : null;
    },
    [tag],
  );
  return html`
    <p class="callout" role="status">
      This reaches <strong>${entities(matched.data ?? total)}</strong>: ${isBlank(filter) ? "every one in the tenant" : "all that match, on every page"}.
      ${typeof having.data === "number" && !having.loading && html` “${tag}” is ${op === "apply" ? "already" : "now"} on <strong>${entities(having.data)}</strong> of those.`}
    </p>
    <${Failure} error=${matched.error} />`;
}
