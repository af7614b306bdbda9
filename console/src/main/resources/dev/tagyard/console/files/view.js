import { exportFile, isBackup } from "../api/files.js";
import { count } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { useAction } from "../ui/action.js";
import { Icon } from "../ui/icon.js";
import { Page, Panel } from "../ui/page.js";
import { Failure, Progress } from "../ui/states.js";
import { isUnderWay, useDraft } from "./draft.js";
import { TableImport } from "./mapping.js";
import { Imported, Restore } from "./steps.js";

export function FilesView() {
  const { tenant, can } = useWorkspace();
  const draft = useDraft(tenant);
  const { file, run, choose } = draft;
  const another = html`<button aria-disabled=${isUnderWay(run)} onClick=${() => isUnderWay(run) || choose()}>Choose another file</button>`;

  /** @param {File} file */
  function step(file) {
    if (can("admin") && isBackup(file)) return html`<${Restore} draft=${draft} />`;
    if (run?.result && !run.dry) return html`<${Imported} file=${file} result=${run.result} />`;
    return html`<${TableImport} file=${file} draft=${draft} />`;
  }

  return html`
    <${Page} title=${can("admin") ? "Import and export" : "Import"}>
      ${
        file
          ? html`<${Panel} title=${html`${file.name} <small>${count(file.size, "byte")}</small>`} actions=${another}>${step(file)}<//>`
          : html`<${DropZone} onFile=${choose} />`
      }
      ${can("admin") && html`<${Export} />`}
    <//>`;
}

/** @param {{ onFile: (file?: File) => void }} props */
function DropZone({ onFile }) {
  const { can } = useWorkspace();
  const [over, setOver] = useState(false);

  /** @param {DragEvent} event */
  function drag(event) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onFile(event.dataTransfer?.files[0]);
  }

  return html`
    <label class="drop empty ${over ? "over" : ""}" onDragOver=${drag} onDragLeave=${drag} onDrop=${drag}>
      <${Icon} name="upload" />
      <strong>Drop a CSV or Excel file here, or choose one</strong>
      <span>Each row names an entity and a tag. You check the columns and see a dry run before anything changes.</span>
      ${can("admin") && html`<small>A backup (.ndjson) can be restored into an empty tenant.</small>`}
      <input type="file" class="unseen"
        onChange=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => onFile(event.currentTarget.files?.[0])} />
    </label>`;
}

function Export() {
  const { tenant } = useWorkspace();
  const { busy, error, run } = useAction("The export");

  /** @type {(format: "csv" | "ndjson", name: string, about: string) => unknown} */
  const row = (format, name, about) => html`
    <li>
      <div class="grow"><strong>${name}</strong><p class="muted">${about}</p></div>
      <button aria-disabled=${busy} onClick=${() => run(() => exportFile(tenant, format))}>
        <${Icon} name="download" />Export ${format.toUpperCase()}
      </button>
    </li>`;

  return html`
    <${Panel} title="Export" actions=${busy && html`<${Progress} label="Exporting" />`}>
      <${Failure} error=${error} />
      <ul class="rows">
        ${row("csv", "Taggings", "One on each row, for a spreadsheet.")}
        ${row("ndjson", "Backup", "The whole tenant, with its ids, rules and events.")}
      </ul>
    <//>`;
}
