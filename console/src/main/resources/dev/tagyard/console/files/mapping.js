import { useForm } from "../lib/form.js";
import { useLoad } from "../lib/load.js";
import { html, useState } from "../preact.js";
import { Checkbox, Field, Input, Select } from "../ui/fields.js";
import { Await } from "../ui/states.js";
import { COLUMNS, ownHeading, proposeMapping, proposeType } from "./columns.js";
import { ImportSteps } from "./running.js";
import { sampleOf } from "./sample.js";

/** @typedef {Awaited<ReturnType<typeof sampleOf>>} Sample */

const ENCODINGS = ["UTF-8", "windows-1252", "UTF-16LE", "Shift_JIS", "GB18030"].map((name) => [
  name,
  name,
]);

/** @param {{ file: File }} props */
export function CsvImport({ file }) {
  const [encoding, setEncoding] = useState("UTF-8");
  const sample = useLoad(() => sampleOf(file, encoding), [encoding]);
  return html`
    <${Await} of=${sample}>
      <${Mapping} key=${sample.data?.headings.join()} file=${file} sample=${sample.data}
        encoding=${{ name: "encoding", value: encoding, onChange: setEncoding }} />
    <//>`;
}

/** @param {{ file: File, sample: Sample, encoding: import("../ui/fields.js").Bound }} props */
function Mapping({ file, sample, encoding }) {
  const { headings } = sample;
  const columns = useForm(proposeMapping(headings));
  const options = useForm({
    type: proposeType(columns.values.entity_id),
    split: "",
    zone: "",
    "date-format": "",
    "no-rules": false,
  });
  const hasTypes = columns.values.entity_type !== "";
  const params = {
    ...options.values,
    type: hasTypes ? null : options.values.type,
    encoding: encoding.value,
    column: Object.entries(columns.values)
      .filter(([, heading]) => heading)
      .map((pair) => pair.join("=")),
  };

  /** @param {(typeof COLUMNS)[number]} column */
  function choice({ name, label, required }) {
    const none = ownHeading(name, headings)
      ? []
      : [["", required ? "Choose a column" : "Not in the file"]];
    const choices = [
      ...none,
      ...[...new Set(headings)].filter(Boolean).map((heading) => [heading, heading]),
    ];
    return html`<${Field} key=${name} label=${label}><${Select} required=${required} options=${choices} ...${columns.bind(name)} /><//>`;
  }

  return html`
    <${ImportSteps} file=${file} params=${params}>
      <${SampleTable} sample=${sample} mapping=${columns.values} />
      <div class="columns">
        ${COLUMNS.slice(0, 3).map(choice)}
        ${
          !hasTypes &&
          html`
          <${Field} label="Type of every entity"><${Input} required placeholder="deal" ...${options.bind("type")} /><//>`
        }
        ${COLUMNS.slice(3).map(choice)}
      </div>
      <details>
        <summary>Several tags in a cell, dates, encoding and rules</summary>
        <div class="columns">
          <${Field} label="Split tags at"><${Input} placeholder="|" ...${options.bind("split")} /><//>
          <${Field} label="Time zone"><${Input} placeholder="UTC" ...${options.bind("zone")} /><//>
          <${Field} label="Date format"><${Input} placeholder="dd/MM/yyyy" ...${options.bind("date-format")} /><//>
          <${Field} label="Encoding"><${Select} options=${ENCODINGS} ...${encoding} /><//>
          <${Checkbox} ...${options.bind("no-rules")}>Set off no rules<//>
        </div>
      </details>
    <//>`;
}

/** @param {{ sample: Sample, mapping: Record<string, string> }} props */
function SampleTable({ sample: { headings, rows }, mapping }) {
  /** @param {string} heading */
  function use(heading) {
    const column = COLUMNS.find(({ name }) => heading && mapping[name] === heading);
    return html`<span class="badge ${column ? "good" : ""}">${column?.label ?? "Ignored"}</span>`;
  }
  return html`
    <div class="table" tabindex="0">
      <table aria-label="The file's first rows">
        <thead><tr>${headings.map((heading) => html`<th>${heading} ${use(heading)}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${headings.map((_, at) => html`<td>${row[at]}</td>`)}</tr>`)}</tbody>
      </table>
    </div>`;
}
