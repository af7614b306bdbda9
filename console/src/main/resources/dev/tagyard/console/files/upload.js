import { headOf } from "../api/feed.js";
import { importFile } from "../api/files.js";
import { useAction } from "../ui/action.js";
import { count } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useEffect, useState } from "../preact.js";
import { Failure, Progress } from "../ui/states.js";

/** @import { ImportResult } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */

/**
 * Sends a file, and shows how far that has got.
 * @param {File} file
 * @param {string} mediaType
 */
export function useUpload(file, mediaType) {
  const { tenant } = useWorkspace();
  const { busy, error, run } = useAction("The transfer");
  const [progress, setProgress] = useState({ share: 0, headBefore: Infinity });

  /**
   * @param {Params} params
   * @param {(result: ImportResult) => void} onResult
   */
  const start = (params, onResult) =>
    run(async () => {
      setProgress({ share: 0, headBefore: Infinity });
      const headBefore = params["dry-run"] ? Infinity : await headOf(tenant);
      onResult(
        await importFile(tenant, { file, mediaType, params }, (share) =>
          setProgress({ share, headBefore }),
        ),
      );
    });

  const status = html`<${Failure} error=${error} />${busy && html`<${UnderWay} ...${progress} />`}`;
  return { busy, start, status };
}

/**
 * Buffers take megabytes of a file at once, so the tenant's events show what is really done.
 * @param {{ share: number, headBefore: number }} props
 */
function UnderWay({ share, headBefore }) {
  const { tenant } = useWorkspace();
  const written = (useLive((signal) => headOf(tenant, signal), []).data ?? 0) - headBefore;

  useEffect(() => {
    const askFirst = (/** @type {Event} */ event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, []);

  return html`
    <div role="status">
      <${Progress} label="Progress" share=${share < 1 ? share : undefined} />
      <small>${Math.floor(100 * share)}% sent${written > 0 && ` · ${count(written, "change")} written`}</small>
    </div>`;
}
