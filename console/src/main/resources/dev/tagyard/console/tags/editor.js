import { system } from "../api/client.js";
import { inkOn, PALETTE } from "../lib/color.js";
import { changesBetween } from "../lib/edits.js";
import { listOf, useForm } from "../lib/form.js";
import { entities } from "../lib/format.js";
import { spells } from "../lib/names.js";
import { html } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Code, Duration, Field, Input, Select } from "../ui/fields.js";
import { notify } from "../ui/notices.js";
import { ON_END } from "../ui/schedule-fields.js";
import { TagInput } from "../ui/tag-input.js";
import { Chip } from "../ui/values.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Tag } from "../api/types.js" */
/** @import { Bound } from "../ui/fields.js" */

/** @param {Tag} [tag] */
function valuesOf(tag) {
  return {
    label: tag?.label ?? "",
    name: !tag || spells(tag.label, tag.name) ? "" : tag.name,
    parent: tag?.parent?.name ?? "",
    description: tag?.description ?? "",
    color: tag?.color ?? "",
    entityTypes: tag?.entityTypes.join(", ") ?? "",
    group: tag?.group ?? "",
    activateAfter: tag?.activateAfter ?? "",
    activeFor: tag?.activeFor ?? "",
    onEnd: tag?.onEnd ?? "remove",
    aliases: tag?.aliases.join("\n") ?? "",
  };
}

/** @param {ReturnType<typeof valuesOf>} values */
function bodyOf({ entityTypes, aliases, ...texts }) {
  return {
    ...Object.fromEntries(
      Object.entries(texts).map(([field, text]) => [field, text.trim() ? text : null]),
    ),
    name: texts.name.trim() || texts.label,
    entityTypes: listOf(entityTypes),
    aliases: listOf(aliases, "\n"),
  };
}

/**
 * Creates a tag, or edits and renames one.
 * @param {{ owner: Owner, tag?: Tag }} props
 */
export function TagEditor({ owner, tag }) {
  const { values, bind } = useForm(valuesOf(tag));
  const noun = owner === system ? "system tag" : "tag";

  async function save() {
    const saved = tag
      ? await owner.editTag(tag, changesBetween(bodyOf(valuesOf(tag)), bodyOf(values)))
      : await owner.createTag(bodyOf(values));
    notify(`${tag ? "Saved" : "Created"} ${saved.label}`);
  }

  const nameHint = tag
    ? `A new name shows on ${entities(tag.entities ?? 0)} at once, and “${tag.name}” stays as an alias.`
    : "What queries call it.";
  return html`
    <${Dialog} title="${tag ? "Edit" : "New"} ${noun}" action=${tag ? "Save" : "Create"} onSubmit=${save}>
      <div class="callout preview">
        <${Chip} tag=${{ label: values.label.trim() || "Preview", color: values.color }} />
      </div>
      <div class="columns">
        <${Field} label="Label" hint="What people see."><${Input} required ...${bind("label")} /><//>
        <${Field} label="Name" hint=${nameHint}>
          <${Input} placeholder="Follows the label" ...${bind("name")} />
        <//>
      </div>
      <${Field} label="Description"><${Code} class="prose" rows="2" spellcheck ...${bind("description")} /><//>
      <${ColorChoice} ...${bind("color")} />
      <div class="columns">
        <${Field} label="Under" hint="A search for that tag finds this one too.">
          <${TagInput} placeholder="The top level" except=${tag?.id} filter=${{ kind: owner === system && "system" }} ...${bind("parent")} />
        <//>
        <${Field} label="Entity types" hint="Separated by commas.">
          <${Input} placeholder="Any type" ...${bind("entityTypes")} />
        <//>
        <${Field} label="Group" hint="An entity has one tag of a group at a time.">
          <${Input} placeholder="None" ...${bind("group")} />
        <//>
      </div>
      <details open=${Boolean(tag && (tag.activateAfter || tag.activeFor || tag.aliases.length))}>
        <summary>Default schedule and aliases</summary>
        <div class="columns">
          <${Field} label="Starts after"><${Duration} ...${bind("activateAfter")} /><//>
          <${Field} label="Lasts"><${Duration} ...${bind("activeFor")} /><//>
          <${Field} label="At its end"><${Select} options=${ON_END} ...${bind("onEnd")} /><//>
          <${Field} label="Aliases" hint="One on each line."><${Code} rows="2" ...${bind("aliases")} /><//>
        </div>
      </details>
    <//>`;
}

/** @param {Bound} props */
function ColorChoice({ value, onChange }) {
  return html`
    <fieldset class="field">
      <legend>Colour</legend>
      <div class="cluster">
        ${["", ...PALETTE].map(
          (color) => html`
          <input key=${color} type="radio" class="swatch" name="swatch" aria-label=${color || "None"} title=${color || "None"}
            style=${color ? { background: color, color: inkOn(color) } : {}}
            checked=${color === value} onChange=${() => onChange(color)} />`,
        )}
        <${Input} type="color" name="color" aria-label="Another colour" value=${value || "#888888"} onChange=${onChange} />
      </div>
    </fieldset>`;
}
