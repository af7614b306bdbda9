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
import { spelled } from "./query.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Request } from "../ui/apply-dialog.js" */
/** @import { Filter } from "./filters.js" */
/** @typedef {{ filter: Filter, total: number }} Matches */

/** The most entities that a filter may name. */
const TESTED = 1000;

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
  // With a tagger in the filter, the counts would be of that tagger's taggings alone.
  const counts = tag !== "" && filter.tagger.length === 0;
  const having = useLoad(
    async (signal) => (counts ? holders(tenant, filter, tag, signal) : null),
    [tag],
  );
  const found = !having.loading && having.data;
  return html`
    <p class="callout" role="status">
      This reaches <strong>${entities(matched.data ?? total)}</strong>: ${isBlank(filter) ? "every one with an active tag or a state" : "all that match, on every page"}.
      ${found && html` “${tag}” is ${op === "apply" ? "already" : "now"} on <strong>${entities(found.active)}</strong> of those.`}
      ${
        found &&
        found.inactive
          .filter(({ count, isPartial }) => count > 0 || isPartial)
          .map(
            ({ status, count, isPartial }) =>
              html` It ${status === "pending" ? "is pending" : "has ended"} on <strong>${isPartial && "at least "}${entities(count)}</strong>.`,
          )
      }
    </p>
    <${Failure} error=${matched.error ?? having.error} />`;
}

/**
 * How many of the matches have a tag, by status. A search sees only active taggings, so the others
 * are listed, and their entities are tested.
 * @param {Tenant} tenant
 * @param {Filter} filter
 * @param {string} tag
 * @param {AbortSignal} signal
 */
async function holders(tenant, filter, tag, signal) {
  /** @param {"pending" | "ended"} status */
  async function having(status) {
    const { items, next } = await tenant.taggings({ tag, status, limit: TESTED }, signal);
    const entity = items.map(({ entity }) => entity);
    const count = entity.length && (await tenant.countEntities({ ...filter, entity }, signal));
    return { status, count, isPartial: next !== null };
  }
  const q = `${filter.q && `(${filter.q}) AND `}only(${spelled(tag)})`;
  const [active, ...inactive] = await Promise.all([
    tenant.countEntities({ ...filter, q }, signal),
    having("pending"),
    having("ended"),
  ]);
  return { active, inactive };
}
