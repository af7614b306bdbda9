import { exportFile } from "../api/files.js";
import { Problem } from "../api/http.js";
import { useOutline } from "../lib/catalog.js";
import { usePages } from "../lib/pages.js";
import { addressWith, go, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { useAction } from "../ui/action.js";
import { openDialog } from "../ui/dialog.js";
import { EntityOpener } from "../ui/entity-opener.js";
import { Icon } from "../ui/icon.js";
import { Page } from "../ui/page.js";
import { Failure } from "../ui/states.js";
import { Facets } from "./facets.js";
import { Filters, filterOf } from "./filters.js";
import { queryOf } from "./query.js";
import { QueryBox } from "./query-box.js";
import { Results } from "./results.js";
import { SaveSegment } from "./segment.js";

const PAGE_SIZE = 25;

export function ExploreView() {
  const { tenant, can } = useWorkspace();
  const { params } = useStore(route);
  const outline = useOutline();
  const filter = filterOf(params);
  const sort = params.get("sort");
  const results = usePages(
    (cursor, signal) =>
      tenant.entities(
        { ...filter, sort, expand: "tags", count: true, limit: PAGE_SIZE, cursor },
        signal,
      ),
    [filter, sort],
  );
  const { error } = results;
  const fault = error instanceof Problem && error.code === "invalid-query" ? error : undefined;

  const exporting = useAction("The export");
  const total = results.data?.total;
  // A segment's query cannot ask who applied a tag.
  const maySave =
    can("admin") && total !== undefined && queryOf(filter) !== "" && filter.tagger.length === 0;
  const actions = html`
    ${maySave && html`<button onClick=${() => openDialog(html`<${SaveSegment} filter=${filter} total=${total} />`)}>Save as a segment</button>`}
    ${
      can("admin") &&
      Boolean(total) &&
      html`
      <button aria-disabled=${exporting.busy} title="The taggings of all that match, as CSV"
        onClick=${() => exporting.run(() => exportFile(tenant, "csv", filter))}><${Icon} name="download" />Export</button>`
    }
    <button onClick=${() => openDialog(html`<${EntityOpener} />`)}>Open an entity</button>`;
  return html`
    <${Page} title="Explore" actions=${actions}>
      <${Failure} error=${exporting.error} />
      <${QueryBox} query=${filter.q} groups=${outline.groups} fault=${fault} onSearch=${(/** @type {string} */ q) => go(addressWith({ q }))} />
      <${Filters} filter=${filter} />
      ${
        !fault &&
        html`
        <div class="explore">
          <${Results} results=${results} filter=${filter} />
          <${Facets} filter=${filter} outline=${outline} />
        </div>`
      }
    <//>`;
}
