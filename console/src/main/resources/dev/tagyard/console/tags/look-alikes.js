import { count, entities, number } from "../lib/format.js";
import { usePages } from "../lib/pages.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { useAction } from "../ui/action.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Empty, Failure } from "../ui/states.js";
import { Chip } from "../ui/values.js";
import { merge } from "./retiring.js";

/** @import { Tag } from "../api/types.js" */

const PAGE_SIZE = 25;

export function LookAlikes() {
  const { tenant, can } = useWorkspace();
  const groups = usePages(
    (cursor, signal) => tenant.lookAlikes({ cursor, limit: PAGE_SIZE }, signal),
    [],
  );
  /** @param {{ tags: Tag[] }} group */
  const row = ({ tags }) =>
    html`<${Group} key=${tags
      .map(({ id }) => id)
      .sort()
      .join()} tags=${tags} />`;
  return html`
    <p class="muted">
      These differ only by accents, punctuation or spacing. ${can("admin") && "Choose the one to keep; the others become its aliases."}
    </p>
    <div class="panel">
      <${List} of=${groups} label="Look-alikes" row=${row} empty=${html`<${Empty} icon="check" title="No tags look alike" />`} />
    </div>`;
}

/** @param {{ tags: Tag[] }} props the most used first */
function Group({ tags }) {
  const workspace = useWorkspace();
  const mayMerge = workspace.can("admin");
  const [keptId, setKeptId] = useState((tags.find(({ kind }) => kind === "system") ?? tags[0]).id);
  const kept = tags.find(({ id }) => id === keptId) ?? tags[0];
  const others = tags.filter((tag) => tag !== kept && tag.kind === "custom");
  const { busy, error, run } = useAction(`Merging into ${kept.label}`);

  /** @param {Tag} tag */
  const choice = (tag) => html`
    <label key=${tag.id} class="checkbox choice">
      ${mayMerge && html`<input type="radio" name="keep-${tags[0].id}" aria-label="Keep ${tag.label}" checked=${tag === kept} onChange=${() => setKeptId(tag.id)} />`}
      <${Chip} tag=${tag} />
      ${tag.kind === "system" && html`<span class="badge">System</span>`}
      <span class="count">${entities(tag.entities ?? 0)}${tag.pending ? `, ${number(tag.pending)} pending` : ""}</span>
    </label>`;

  const button = html`
    <button aria-disabled=${busy} aria-label="Merge into ${kept.label}"
      onClick=${(/** @type {MouseEvent} */ event) => event.detail > 1 || run(() => merge(workspace, others, kept))}>
      <${Icon} name="merge" />Merge ${count(others.length, "tag")}
    </button>`;
  return html`
    <li class="look-alikes">
      <div class="cluster grow">${tags.map(choice)}</div>
      ${mayMerge && others.length > 0 && button}
      <${Failure} error=${error} />
    </li>`;
}
