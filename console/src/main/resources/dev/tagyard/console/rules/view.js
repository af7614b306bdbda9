import { system } from "../api/client.js";
import { duration } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Icon, IconButton } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { watchJobs } from "../ui/jobs.js";
import { Page } from "../ui/page.js";
import { Empty } from "../ui/states.js";
import { TagLabel } from "../ui/values.js";
import { RuleEditor } from "./editor.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Rule } from "../api/types.js" */

export function RulesView() {
  const { tenant, runsSystem } = useWorkspace();
  const shared = useStore(route).rest[0] === "system" && runsSystem;
  const owner = shared ? system : tenant;
  const rules = useLive(owner.rules, []);

  /** @type {(dialog: unknown, rule?: Rule) => () => void} */
  const open = (dialog, rule) => () => openDialog(html`<${dialog} owner=${owner} rule=${rule} />`);

  /** @param {Rule} rule */
  const row = (rule) => html`
    <li key=${rule.name}>
      <div class="grow rule">
        <div class="cluster">
          <strong>${rule.name}</strong>
          ${rule.entityTypes.map((type) => html`<span key=${type} class="badge">${type}</span>`)}
          ${rule.matches && !rule.on && rule.apply && html`<span class="badge good">Segment</span>`}
        </div>
        <${Sentence} rule=${rule} />
      </div>
      <div class="actions">
        <${IconButton} icon="edit" label="Edit ${rule.name}" onClick=${open(RuleEditor, rule)} />
        <${IconButton} icon="trash" label="Delete ${rule.name}" onClick=${open(DeleteRule, rule)} />
      </div>
    </li>`;

  const create = html`
    <button class="primary" onClick=${open(RuleEditor)}><${Icon} name="plus" />${shared ? "New system rule" : "New rule"}</button>`;
  const empty = html`
    <${Empty} icon="rule" title="No rules yet">
      ${shared ? "A system rule runs in every tenant, and names only system tags." : "A rule tags an entity when its state matches, or when it gains or loses another tag."}
    <//>`;
  return html`
    <${Page} title="Rules" actions=${create} tabs=${{ rules: "This tenant", ...(runsSystem && { "rules/system": "System rules" }) }}>
      <div class="panel"><${List} of=${rules} label="Rules" row=${row} empty=${empty} /></div>
    <//>`;
}

/** @param {{ rule: Rule }} props */
function Sentence({ rule }) {
  const { on, when, matches, apply, remove, activateAfter, activeFor, revert } = rule;
  /** @param {string} named */
  const chip = (named) => html`<span class="chip"><${TagLabel} named=${named} /></span>`;
  const parts = [
    "When",
    on?.gained && html` an entity gains ${chip(on.gained)}`,
    on?.lost && html` an entity loses ${chip(on.lost)}`,
    on?.changed && html` the field <code>${on.changed}</code> changes`,
    on?.cause?.length && ` by ${on.cause.join(" or ")}`,
    on && when && " and",
    when && html`${" "}<code>${when}</code>`,
    (on || when) && matches && " and",
    matches && html` its tags match <code>${matches}</code>`,
    apply && html`, apply ${chip(apply)}`,
    remove && html`, remove ${chip(remove)}`,
    activateAfter && ` after ${duration(activateAfter)}`,
    activeFor && ` for ${duration(activeFor)}`,
    apply && revert && " while that holds",
  ];
  return html`<p class="muted">${parts.filter(Boolean)}</p>`;
}

/** @param {{ owner: Owner, rule: Rule }} props */
function DeleteRule({ owner, rule }) {
  async function remove() {
    const job = await owner.deleteRule(rule);
    const undo = async () =>
      watchJobs(owner, [await owner.createRule(rule)], {
        doing: `Running ${rule.name}`,
        done: `Restored ${rule.name}`,
      });
    watchJobs(owner, [job], { doing: `Deleting ${rule.name}`, done: `Deleted ${rule.name}`, undo });
  }
  return html`
    <${Dialog} title="Delete ${rule.name}" action="Delete" tone="danger" onSubmit=${remove}>
      <div class="callout rule"><${Sentence} rule=${rule} /></div>
      <p>${rule.apply && rule.revert ? "The taggings that it made are withdrawn." : "What it has done so far stays."}</p>
    <//>`;
}
