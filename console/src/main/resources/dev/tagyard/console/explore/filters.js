import { useForm } from "../lib/form.js";
import { addressWith, go } from "../lib/route.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Field, Input, Select } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { TagInput } from "../ui/tag-input.js";
import { TagLabel } from "../ui/values.js";

/** @typedef {ReturnType<typeof filterOf>} Filter */
/** @typedef {keyof typeof KINDS} Kind */

/** The API's repeatable parameters, in words. */
const KINDS = { all: "Has", none: "Does not have", type: "Type is", tagger: "Tagged by" };

/**
 * The address holds the API's own parameters.
 * @param {URLSearchParams} params
 */
export function filterOf(params) {
  return {
    q: params.get("q") ?? "",
    all: params.getAll("all"),
    none: params.getAll("none"),
    type: params.getAll("type"),
    tagger: params.getAll("tagger"),
  };
}

/** @param {Filter} filter */
export function isBlank(filter) {
  return Object.values(filter).every((value) => value.length === 0);
}

/**
 * This address, with one more filter.
 * @param {Filter} filter
 * @param {Kind} kind
 * @param {string} value
 */
export function narrowed(filter, kind, value) {
  return addressWith({ [kind]: [...new Set([...filter[kind], value])] });
}

/** @param {{ filter: Filter }} props */
export function Filters({ filter }) {
  const { link } = useWorkspace();
  const kinds = /** @type {Kind[]} */ (Object.keys(KINDS));
  return html`
    <div class="cluster" role="group" aria-label="Filters">
      ${kinds.flatMap((kind) =>
        filter[kind].map(
          (value) => html`
        <span key="${kind} ${value}" class="filter">
          <span class="muted">${KINDS[kind]}</span>
          <bdi>${kind === "all" || kind === "none" ? html`<${TagLabel} named=${value} />` : value}</bdi>
          <a aria-label="Remove this filter"
            href=${addressWith({ [kind]: filter[kind].filter((other) => other !== value) })}>
            <${Icon} name="close" />
          </a>
        </span>`,
        ),
      )}
      <button class="quiet" onClick=${() => openDialog(html`<${NewFilter} filter=${filter} />`)}>
        <${Icon} name="plus" />Filter
      </button>
      ${!isBlank(filter) && html`<a class="button quiet" href=${link("explore")}>Clear</a>`}
    </div>`;
}

/** @param {{ filter: Filter }} props */
function NewFilter({ filter }) {
  const { values, bind } = useForm({ kind: /** @type {Kind} */ ("type"), value: "" });
  const { kind, value } = values;
  const labels = { all: "Tag", none: "Tag", type: "Entity type", tagger: "Tagger" };
  return html`
    <${Dialog} title="Add a filter" action="Add" onSubmit=${() => go(narrowed(filter, kind, value.trim()))}>
      <div class="columns">
        <${Field} label="Filter"><${Select} options=${KINDS} ...${bind("kind")} /><//>
        <${Field} label=${labels[kind]}><${labels[kind] === "Tag" ? TagInput : Input} required ...${bind("value")} /><//>
      </div>
    <//>`;
}
