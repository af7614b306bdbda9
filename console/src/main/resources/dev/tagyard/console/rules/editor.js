import { system } from "../api/client.js";
import { changesBetween } from "../lib/edits.js";
import { listOf, useForm } from "../lib/form.js";
import { html } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Checkbox, Code, Duration, Field, Input, Select, SLUG } from "../ui/fields.js";
import { watchJobs } from "../ui/jobs.js";
import { ON_END } from "../ui/schedule-fields.js";
import { TagInput } from "../ui/tag-input.js";
import { requireApplicable } from "./applicable.js";
import { Preview } from "./preview.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Rule } from "../api/types.js" */

const TRIGGERS = {
  "": "Its conditions turn true",
  gained: "An entity gains a tag",
  lost: "An entity loses a tag",
  changed: "A field of the state changes",
};
const ACTIONS = { apply: "Apply a tag", remove: "Remove a tag" };

/** @param {Rule} [rule] */
function valuesOf(rule) {
  const trigger = /** @type {const} */ (["gained", "lost", "changed"]).find(
    (kind) => rule?.on?.[kind],
  );
  return {
    name: rule?.name ?? "",
    entityTypes: rule?.entityTypes.join(", ") ?? "",
    trigger: /** @type {string} */ (trigger ?? ""),
    subject: (trigger && rule?.on?.[trigger]) ?? "",
    cause: rule?.on?.cause?.join(", ") ?? "",
    when: rule?.when ?? "",
    matches: rule?.matches ?? "",
    action: rule?.remove ? "remove" : "apply",
    tag: rule?.apply ?? rule?.remove ?? "",
    activateAfter: rule?.activateAfter ?? "",
    activeFor: rule?.activeFor ?? "",
    onEnd: rule?.onEnd ?? "",
    revert: rule?.revert ?? true,
  };
}

/** @param {ReturnType<typeof valuesOf>} values */
function canRevert({ action, trigger }) {
  return action === "apply" && trigger !== "changed";
}

/**
 * @param {ReturnType<typeof valuesOf>} values
 * @returns {Rule}
 */
function ruleOf(values) {
  const { trigger, subject, action } = values;
  /** @param {string} text */
  const ifApplying = (text) => (action === "apply" && text) || null;
  const cause = trigger === "changed" ? {} : { cause: listOf(values.cause) };
  return {
    name: values.name,
    entityTypes: listOf(values.entityTypes),
    on: trigger ? { [trigger]: subject, ...cause } : null,
    when: values.when.trim() || null,
    matches: values.matches.trim() || null,
    apply: ifApplying(values.tag),
    remove: action === "remove" ? values.tag : null,
    activateAfter: ifApplying(values.activateAfter),
    activeFor: ifApplying(values.activeFor),
    onEnd: ifApplying(values.onEnd),
    revert: canRevert(values) ? values.revert : null,
  };
}

/** @param {{ owner: Owner, rule?: Rule }} props */
export function RuleEditor({ owner, rule }) {
  const { values, set, bind } = useForm(valuesOf(rule));
  const { name, trigger } = values;
  const filter = { kind: owner === system ? "system" : null };

  async function save() {
    const edited = ruleOf(values);
    await requireApplicable(owner, edited);
    const job = await (rule
      ? owner.editRule(rule, changesBetween(ruleOf(valuesOf(rule)), edited))
      : owner.createRule(edited));
    watchJobs(owner, [job], { doing: `Running ${name}`, done: `Saved ${name}` });
  }

  return html`
    <${Dialog} title=${rule ? "Edit rule" : "New rule"} action="Save" onSubmit=${save}>
      <div class="columns">
        <${Field} label="Name"><${Input} required disabled=${Boolean(rule)} placeholder="big-deals" ...${SLUG} ...${bind("name")} /><//>
        <${Field} label="Entity types"><${Input} placeholder="Any type" ...${bind("entityTypes")} /><//>
        <${Field} label="Runs when">
          <${Select} options=${TRIGGERS} ...${bind("trigger")}
            onChange=${(/** @type {string} */ trigger) => set({ trigger, revert: !trigger })} />
        <//>
        ${trigger === "changed" && html`<${Field} label="Field" hint="Its name alone: amount, not state.amount."><${Input} required ...${bind("subject")} /><//>`}
        ${
          trigger &&
          trigger !== "changed" &&
          html`
          <${Field} label="That tag"><${TagInput} required filter=${filter} ...${bind("subject")} /><//>
          <${Field} label="Only by these causes" hint="Such as request, schedule, rule, import.">
            <${Input} placeholder="Any cause" ...${bind("cause")} />
          <//>`
        }
      </div>
      <div class="columns">
        <${Field} label=${trigger ? "Only if (optional)" : "Condition"} hint="CEL, over the entity's state.">
          <${Code} rows="3" required=${!trigger && !values.matches} placeholder="state.amount >= 50000" ...${bind("when")} />
        <//>
        <${Preview} when=${values.when} />
      </div>
      <${Field} label="Its tags match (optional)" hint="A query, as in a search.">
        <${Input} placeholder="hot-lead AND NOT lost" ...${bind("matches")} />
      <//>
      <div class="columns">
        <${Field} label="Then"><${Select} options=${ACTIONS} ...${bind("action")} /><//>
        <${Field} label="Tag"><${TagInput} required filter=${filter} ...${bind("tag")} /><//>
        ${
          values.action === "apply" &&
          html`
          <${Field} label="Starts after"><${Duration} ...${bind("activateAfter")} /><//>
          <${Field} label="Lasts"><${Duration} ...${bind("activeFor")} /><//>
          <${Field} label="At its end"><${Select} options=${{ "": "The tag's default", ...ON_END }} ...${bind("onEnd")} /><//>`
        }
      </div>
      ${canRevert(values) && html`<${Checkbox} ...${bind("revert")}>Withdraw the tag when this no longer holds<//>`}
    <//>`;
}
