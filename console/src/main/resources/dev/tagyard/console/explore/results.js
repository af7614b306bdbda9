import { entityPath, joined } from "../api/client.js";
import { entities } from "../lib/format.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { EntityLink, TagLink } from "../ui/values.js";
import { BulkActions } from "./bulk.js";
import { isBlank } from "./filters.js";

/** @import { Entity } from "../api/types.js" */
/** @import { Pages } from "../lib/load.js" */
/** @import { Filter } from "./filters.js" */

const TAGS_SHOWN = 8;

/** @param {{ results: Pages<Entity>, filter: Filter }} props */
export function Results({ results, filter }) {
  const { can, link } = useWorkspace();
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const { items = [], total } = results.data ?? {};
  const selectable = can("tagger") && items.length > 0;
  const selected = items.filter((entity) => ticked.includes(joined(entity)));
  const all = selected.length === items.length;

  /** @param {Entity} entity */
  function row(entity) {
    const id = joined(entity);
    const toggle = () =>
      setTicked((old) => (old.includes(id) ? old.filter((other) => other !== id) : [...old, id]));
    const more = entity.tags.length - TAGS_SHOWN;
    return html`
      <li key=${id} class="result">
        ${selectable && html`<input type="checkbox" aria-label="Select ${id}" checked=${ticked.includes(id)} onChange=${toggle} />`}
        <${EntityLink} entity=${entity} />
        <div class="cluster grow">
          ${entity.tags.slice(0, TAGS_SHOWN).map((tag) => html`<${TagLink} key=${tag.id} tag=${tag} />`)}
          ${more > 0 && html`<a class="count" href=${link(entityPath(entity))}>+${more} more</a>`}
        </div>
      </li>`;
  }

  const empty = isBlank(filter)
    ? html`<${Empty} icon="tag" title="Nothing is tagged yet">An entity appears here once it has a tag.<//>`
    : html`<${Empty} icon="search" title="Nothing matches">Remove a filter, or check the names: an unknown tag matches nothing.<//>`;

  return html`
    <section class="panel">
      <header>
        ${
          selectable &&
          html`
          <input type="checkbox" aria-label="Select this page" checked=${all} indeterminate=${!all && selected.length > 0}
            onChange=${() => setTicked(all ? [] : items.map(joined))} />`
        }
        <h2 class="grow total">${total === undefined ? "Entities" : entities(total)}</h2>
        ${selected.length > 0 && html`<${BulkActions} selected=${selected} />`}
      </header>
      <${List} of=${results} label="Entities" row=${row} empty=${empty} />
    </section>`;
}
