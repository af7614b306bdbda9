import { Problem } from "../api/http.js";
import { usePages } from "../lib/load.js";
import { addressWith, go, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { EntityOpener } from "../ui/entity-opener.js";
import { Page } from "../ui/page.js";
import { Facets } from "./facets.js";
import { Filters, filterOf } from "./filters.js";
import { QueryBox } from "./query-box.js";
import { Results } from "./results.js";

const PAGE_SIZE = 25;

export function ExploreView() {
  const { tenant } = useWorkspace();
  const filter = filterOf(useStore(route).params);
  const results = usePages(
    (cursor, signal) =>
      tenant.entities({ ...filter, expand: "tags", count: true, limit: PAGE_SIZE, cursor }, signal),
    [filter],
  );
  const { error } = results;
  const fault = error instanceof Problem && error.code === "invalid-query" ? error : undefined;

  const open = html`<button onClick=${() => openDialog(html`<${EntityOpener} />`)}>Open an entity</button>`;
  return html`
    <${Page} title="Explore" actions=${open}>
      <${QueryBox} query=${filter.q} fault=${fault} onSearch=${(/** @type {string} */ q) => go(addressWith({ q }))} />
      <${Filters} filter=${filter} />
      ${
        !fault &&
        html`
        <div class="explore">
          <${Results} results=${results} filter=${filter} />
          <${Facets} filter=${filter} />
        </div>`
      }
    <//>`;
}
