import { changesBetween, Stale } from "../lib/edits.js";
import { listOf, submitting, useForm } from "../lib/form.js";
import { useLoad } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { useAction } from "../ui/action.js";
import { Field, Input, Select } from "../ui/fields.js";
import { notify } from "../ui/notices.js";
import { Await, Failure } from "../ui/states.js";

/** @import { Policy } from "../api/types.js" */

const CUSTOM_TAGS = {
  open: "Open: applying an unknown name creates the tag",
  declared: "Declared: a tag must be created before it is applied",
  none: "None: system tags only",
};

export function PolicyForm() {
  const { tenant } = useWorkspace();
  const policy = useLoad(tenant.policy, []);
  const loaded = policy.loading ? { ...policy, data: undefined } : policy;
  return html`<div class="panel"><${Await} of=${loaded}><${Form} policy=${loaded.data} reload=${policy.retry} /><//></div>`;
}

/** @param {Policy} policy */
function valuesOf(policy) {
  return {
    ...policy,
    entityTypes: policy.entityTypes.join(", "),
    singleValued: policy.singleValued.join(", "),
  };
}

/** @param {ReturnType<typeof valuesOf>} values */
function policyOf(values) {
  return {
    customTags: values.customTags,
    entityTypes: listOf(values.entityTypes),
    singleValued: listOf(values.singleValued),
    maxTags: Number(values.maxTags),
    maxTagsPerEntity: Number(values.maxTagsPerEntity),
    maxTaggingsPerEntity: Number(values.maxTaggingsPerEntity),
  };
}

/** @param {{ policy: Policy, reload: () => void }} props */
function Form({ policy, reload }) {
  const { tenant } = useWorkspace();
  const [seen, setSeen] = useState(policy);
  const { values, bind } = useForm(valuesOf(policy));
  const { busy, error, run } = useAction("Save policy");

  async function save() {
    setSeen(
      await tenant.editPolicy(seen, changesBetween(policyOf(valuesOf(seen)), policyOf(values))),
    );
    notify("Saved the policy");
  }

  /** @type {(label: string, name: keyof Policy) => unknown} */
  const limit = (label, name) =>
    html`<${Field} label=${label}><${Input} type="number" required min="0" ...${bind(name)} /><//>`;

  return html`
    <form class="stack padded" onSubmit=${submitting(() => run(save))}>
      <${Field} label="Custom tags"><${Select} options=${CUSTOM_TAGS} ...${bind("customTags")} /><//>
      <${Field} label="Entity types that can be tagged" hint="Separated by commas.">
        <${Input} placeholder="Any type" ...${bind("entityTypes")} />
      <//>
      <${Field} label="Keys with one value" hint="With region, applying region:apac replaces region:emea. Separated by commas.">
        <${Input} placeholder="None" ...${bind("singleValued")} />
      <//>
      <div class="columns">
        ${limit("Most tags", "maxTags")}
        ${limit("Most tags on an entity", "maxTagsPerEntity")}
        ${limit("Most taggings on an entity", "maxTaggingsPerEntity")}
      </div>
      <${Failure} error=${error} retry=${error instanceof Stale && reload} remedy="Open it again" />
      <div><button class="primary" aria-disabled=${busy}>Save policy</button></div>
    </form>`;
}
