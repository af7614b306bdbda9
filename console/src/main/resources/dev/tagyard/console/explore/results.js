import { entityPath, joined } from "../api/client.js";
import { count, entities, number } from "../lib/format.js";
import { bindParam } from "../lib/route.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useLayoutEffect, useState } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { Select } from "../ui/fields.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";
import { EntityLink, TagLink, Time } from "../ui/values.js";
import { isBlank } from "./filters.js";
import { ApplyToMatches, RemoveFromMatches } from "./matches.js";
import { ApplyToSelected, RemoveFromSelected } from "./selected.js";

/** @import { Entity } from "../api/types.js" */
/** @import { Pages } from "../lib/pages.js" */
/** @import { Filter } from "./filters.js" */

const TAGS_SHOWN = 8;
const ORDERS = { "": "By id", taggedAt: "Latest tagged", taggings: "Most taggings" };

/** @param {{ results: Pages<Entity>, filter: Filter }} props */
export function Results({ results, filter }) {
  const { can } = useWorkspace();
  const [ticked, setTicked] = useState(/** @type {string[] | "matches"} */ ([]));
  useLayoutEffect(() => setTicked([]), [JSON.stringify(filter)]);
  const { items = [], total } = results.data ?? {};
  const selectable = can("tagger") && items.length > 0;
  const selected = items.filter(
    (entity) => ticked === "matches" || ticked.includes(joined(entity)),
  );
  const wholePage = selected.length === items.length;

  /** @param {Entity} entity */
  function row(entity) {
    const checked = selected.includes(entity);
    const toggle = () =>
      setTicked(
        (checked ? selected.filter((other) => other !== entity) : [...selected, entity]).map(
          joined,
        ),
      );
    return html`
      <li key=${joined(entity)} class="result">
        ${selectable && html`<label class="tick"><input type="checkbox" aria-label="Select ${joined(entity)}" checked=${checked} onChange=${toggle} /></label>`}
        <${Summary} entity=${entity} />
      </li>`;
  }

  const empty = isBlank(filter)
    ? html`<${Empty} icon="tag" title="No entity has a tag now">An entity appears here once it has an active tag or a state.<//>`
    : html`<${Empty} icon="search" title="Nothing matches">Remove a filter, or check the names: an unknown tag matches nothing.<//>`;

  const everyMatch = ticked === "matches";
  /** @param {unknown} dialog */
  const open = (dialog) => () =>
    openDialog(html`<${dialog} ...${everyMatch ? { filter, total } : { selected }} />`);
  const selection = html`
    <div class="toolbar selection">
      <span class="cluster grow">
        <strong>${everyMatch ? `All ${count(total ?? 0, "match", "matches")}` : number(selected.length)} selected</strong>
        ${
          !everyMatch &&
          wholePage &&
          can("writer") &&
          total !== undefined &&
          total > items.length &&
          html`<button class="link" onClick=${() => setTicked("matches")}>Select all ${number(total)} matches</button>`
        }
      </span>
      <span class="cluster">
        <button onClick=${open(everyMatch ? ApplyToMatches : ApplyToSelected)}>Apply a tag</button>
        <button onClick=${open(everyMatch ? RemoveFromMatches : RemoveFromSelected)}>Remove a tag</button>
      </span>
    </div>`;

  return html`
    <section class="panel results">
      <header>
        ${
          selectable &&
          html`
          <label class="tick">
            <input type="checkbox" aria-label="Select this page" checked=${wholePage} indeterminate=${!wholePage && selected.length > 0}
              onChange=${() => setTicked(wholePage ? [] : items.map(joined))} />
          </label>`
        }
        <h2 class="grow total">${total === undefined ? "Entities" : entities(total)}</h2>
        <${Select} aria-label="Sort" options=${ORDERS} ...${bindParam("sort")} />
      </header>
      <${List} of=${results} label="Entities" row=${row} empty=${empty} />
      ${selected.length > 0 && !results.loading && selection}
    </section>`;
}

/** @param {{ entity: Entity }} props */
function Summary({ entity }) {
  const { link } = useWorkspace();
  const { tags, taggedAt, taggings } = entity;
  const more = tags.length - TAGS_SHOWN;
  return html`
    <${EntityLink} entity=${entity} />
    <div class="cluster grow">
      ${tags.slice(0, TAGS_SHOWN).map((tag) => html`<${TagLink} key=${tag.id} tag=${tag} />`)}
      ${more > 0 && html`<a class="count" href=${link(entityPath(entity))}>+${more} more</a>`}
    </div>
    ${taggedAt && html`<span class="count"><${Time} at=${taggedAt} /></span>`}
    ${taggings !== undefined && html`<span class="count">${count(taggings, "tagging")}</span>`}`;
}
