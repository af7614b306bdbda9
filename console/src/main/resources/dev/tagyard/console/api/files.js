import { Problem, refusal, send, urlOf } from "./http.js";
import { credentials } from "./key.js";

/** @import { Params } from "../lib/params.js" */
/** @import { Tenant } from "./client.js" */
/** @import { ImportPreview, ImportResult } from "./types.js" */

const WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const PREVIEWED_BYTES = 1 << 20;

/** @param {File} file */
export function isBackup({ name }) {
  return /\.ndjson(\.gz)?$/i.test(name);
}

/**
 * @param {File} file
 * @returns {Record<string, string>}
 */
function headersFor(file) {
  const table = /\.xlsx$/i.test(file.name) ? WORKBOOK : "text/csv";
  return {
    "Content-Type": isBackup(file) ? "application/x-ndjson" : table,
    ...(/\.gz$/i.test(file.name) && { "Content-Encoding": "gzip" }),
  };
}

/**
 * How the server reads the start of a file.
 * @param {Tenant} tenant
 * @param {File} file
 * @param {Params} params
 * @param {AbortSignal} signal
 * @returns {Promise<ImportPreview>}
 */
export async function previewFile(tenant, file, params, signal) {
  const headers = headersFor(file);
  const body = headers["Content-Type"] === WORKBOOK ? file : file.slice(0, PREVIEWED_BYTES);
  return (
    await send("POST", `${tenant.path}/import/preview`, { params, headers, body, signal })
  ).json();
}

/**
 * Uses XMLHttpRequest, because fetch does not tell how much it has sent.
 * @param {Tenant} tenant
 * @param {File} file
 * @param {Params} params
 * @param {(share: number) => void} onProgress told the share of the file that is sent
 * @returns {Promise<ImportResult>}
 */
export function importFile(tenant, file, params, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf(`${tenant.path}/import`, params));
    for (const [name, value] of Object.entries({ ...credentials(), ...headersFor(file) })) {
      request.setRequestHeader(name, value);
    }
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () =>
      reject(
        new Problem({
          code: "unreachable",
          detail:
            "The connection was lost, or the file has changed on disk and must be chosen again.",
        }),
      );
    request.onload = () =>
      request.status === 200
        ? resolve(JSON.parse(request.responseText))
        : reject(refusal(request.status, request.responseText));
    request.send(file);
  });
}

/**
 * Saves an export among the browser's downloads. A plain link could not send a key.
 * @param {Tenant} tenant
 * @param {"csv" | "ndjson"} format
 * @param {Params} [filter] of a search, for CSV
 */
export async function exportFile(tenant, format, filter) {
  const params = { ...filter, format, bom: format === "csv" };
  const response = await send("GET", `${tenant.path}/export`, { params });
  const file = await response.blob().catch(() => {
    throw new Error("The export was cut off, so nothing was saved. Try again.");
  });
  save(file, `${tenant.id}.${format}`);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
