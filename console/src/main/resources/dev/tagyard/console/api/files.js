import { Problem, refusal, send, urlOf } from "./http.js";
import { credentials } from "./key.js";

/** @import { Params } from "../lib/params.js" */
/** @import { Tenant } from "./client.js" */
/** @import { ImportResult } from "./types.js" */

/**
 * Uses XMLHttpRequest, because fetch does not tell how much it has sent.
 * @param {Tenant} tenant
 * @param {{ file: File, mediaType: string, params: Params }} upload
 * @param {(share: number) => void} onProgress told the share of the file that is sent
 * @returns {Promise<ImportResult>}
 */
export function importFile(tenant, { file, mediaType, params }, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf(`${tenant.path}/import`, params));
    for (const [name, value] of Object.entries({ ...credentials(), "Content-Type": mediaType })) {
      request.setRequestHeader(name, value);
    }
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () =>
      reject(
        new Problem({
          code: "unreachable",
          detail: "The file could not be sent. If it has changed on disk, choose it again.",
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
 */
export async function exportFile(tenant, format) {
  const response = await send("GET", `${tenant.path}/export`, { params: { format } });
  const file = await response.blob().catch(() => {
    throw new Error(
      "The export was cut off, as it is when the tenant changes meanwhile. Try again.",
    );
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${tenant.id}.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
