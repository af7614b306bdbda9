import { previewFile } from "../api/files.js";
import { useLoad } from "../lib/load.js";
import { useSettled } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Checkbox, Field, Input, Select } from "../ui/fields.js";
import { Await } from "../ui/states.js";
import { columnParams, COLUMNS, proposeType, proposeUses } from "./columns.js";
import { ImportSteps } from "./steps.js";

/** @import { ImportPreview } from "../api/types.js" */
/** @import { Drafting } from "./draft.js" */

const ROWS_SHOWN = 5;
const USES = [["", "Leave out"], ...COLUMNS.map(({ name, label }) => [name, label])];
const ENCODINGS = [
  ["", "UTF-8"],
  ...["windows-1252", "UTF-16LE", "Shift_JIS", "GB18030"].map((name) => [name, name]),
];
/** @type {Record<string, string>} */
const SEPARATORS = { ",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars" };
/** @type {Record<string, string>} */
const SPLITS = {
  none: "Just one",
  list: "In brackets",
  ",": "Between commas",
  ";": "Between semicolons",
  "|": "Between bars",
  " ": "Between spaces",
};
/** These decide which cells are the headings, so a change of one starts the mapping again. */
const LAYOUT = ["separator", "header-line", "sheet"];
/** Tells a preview that the file need not have a column of types. */
const ANY_TYPE = "entity";

/**
 * The server reads the file's start, and the user says what each of its columns is.
 * @param {{ file: File, draft: Drafting }} props
 */
export function TableImport({ file, draft }) {
  const { tenant } = useWorkspace();
  const { options } = draft;
  const { encoding, separator, sheet } = options;
  const given = {
    encoding,
    separator,
    sheet,
    "header-line": useSettled(String(options["header-line"] ?? "")),
  };
  const read = useLoad(
    (signal) => previewFile(tenant, file, { ...given, type: ANY_TYPE }, signal),
    [given],
  );

  const preview = read.data;
  const headings = preview?.headings ?? [];
  const uses = preview ? proposeUses(preview).map((use, at) => draft.uses[at] ?? use) : [];
  const mapped = uses.includes("tag") && uses.includes("entity_id");
  const layout = {
    ...given,
    separator: preview?.separator,
    "header-line": preview?.headerLine,
    column: columnParams(headings, uses),
  };
  const lists = useLoad(
    async (signal) =>
      mapped && !read.loading
        ? (await previewFile(tenant, file, { ...layout, type: ANY_TYPE }, signal)).split
        : null,
    [layout, read.loading],
  );

  const hasTypes = uses.includes("entity_type");
  const type = options.type ?? proposeType(headings[uses.indexOf("entity_id")] ?? "");
  const { otherSplit, ...chosen } = options;
  const split = options.split === "other" ? otherSplit : options.split || lists.data;

  /** @param {string} name */
  const bind = (name) => ({
    name,
    value: options[name] ?? "",
    onChange: (/** @type {string | boolean} */ value) =>
      draft.set({
        options: { ...options, [name]: value },
        ...(LAYOUT.includes(name) && { uses: {} }),
      }),
  });
  /** @type {(at: number, use: string) => void} */
  function assign(at, use) {
    const freed = uses.map((other) => (other === use && use !== "tag" ? "" : other));
    draft.set({ uses: { ...freed.with(at, use) } });
  }

  return html`
    <${ImportSteps} draft=${draft} params=${{ ...chosen, ...layout, split, type: !hasTypes && type }}
      ready=${mapped && !read.loading && !lists.loading}>
      <${Await} of=${read}>${preview && html`<${Sample} preview=${preview} uses=${uses} onAssign=${assign} />`}<//>
      ${preview && !mapped && html`<p class="verdict warn">Choose the columns that hold the entity id and the tag.</p>`}
      <div class="columns">
        ${preview && !hasTypes && html`<${Field} label="Type of every entity"><${Input} required placeholder="deal" ...${bind("type")} value=${type} /><//>`}
        <${Field} label="Tags in a cell">
          <${Select} options=${{ "": found(SPLITS[lists.data ?? "none"]), ...SPLITS, other: "Between other text" }} ...${bind("split")} />
        <//>
        ${options.split === "other" && html`<${Field} label="That text"><${Input} required ...${bind("otherSplit")} /><//>`}
        <${LayoutFields} preview=${preview} bind=${bind} />
      </div>
      <details>
        <summary>Dates and rules</summary>
        <div class="columns">
          <${Field} label="Time zone" hint="Of times that give none."><${Input} placeholder="UTC" ...${bind("zone")} /><//>
          <${Field} label="Date format"><${Input} placeholder="dd/MM/yyyy" ...${bind("date-format")} /><//>
          <${Checkbox} ...${bind("no-rules")}>Set off no rules<//>
        </div>
      </details>
    <//>`;
}

/** @param {string} [what] */
function found(what) {
  return what ? `${what} (found)` : "As found";
}

/** @param {{ preview?: ImportPreview, bind: (name: string) => object }} props */
function LayoutFields({ preview, bind }) {
  const { sheets = [], separator, headerLine } = preview ?? {};
  return html`
    ${
      sheets.length > 0
        ? html`<${Field} label="Sheet"><${Select} options=${sheets.map((name, at) => [at === 0 ? "" : name, name])} ...${bind("sheet")} /><//>`
        : html`
        <${Field} label="Encoding"><${Select} options=${ENCODINGS} ...${bind("encoding")} /><//>
        <${Field} label="Cells are between"><${Select} options=${{ "": found(SEPARATORS[separator ?? ""]), ...SEPARATORS }} ...${bind("separator")} /><//>`
    }
    <${Field} label="Header on line"><${Input} type="number" min="1" placeholder=${headerLine} ...${bind("header-line")} /><//>`;
}

/** @param {{ preview: ImportPreview, uses: string[], onAssign: (at: number, use: string) => void }} props */
function Sample({ preview: { headings, rows }, uses, onAssign }) {
  /** @param {number} at */
  const look = (at) => (uses[at] ? "" : "unused");
  return html`
    <div class="table sample" tabindex="0">
      <table aria-label="The file's first rows">
        <thead>
          <tr>
            ${headings.map(
              (heading, at) => html`
              <th class=${look(at)}>
                <div class="heading">${heading}</div>
                <${Select} name="use-${at}" aria-label="Read ${heading} as" options=${USES} value=${uses[at]}
                  onChange=${(/** @type {string} */ use) => onAssign(at, use)} />
              </th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${rows.slice(0, ROWS_SHOWN).map(({ cells }) => html`<tr>${headings.map((_, at) => html`<td class=${look(at)}>${cells[at]}</td>`)}</tr>`)}
        </tbody>
      </table>
    </div>`;
}
