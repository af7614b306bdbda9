import { joined } from "../api/client.js";
import { recentEvents } from "../api/feed.js";
import { count } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { eventRow } from "../ui/event-row.js";
import { List } from "../ui/list.js";
import { Page, Panel } from "../ui/page.js";
import { Empty } from "../ui/states.js";
import { EntityLink } from "../ui/values.js";
import { State } from "./state.js";
import { Taggings } from "./taggings.js";

/** @import { EntityRef, Similar } from "../api/types.js" */

const EVENTS_SEARCHED = 1000;
const EVENTS_SHOWN = 50;

export function EntityView() {
  const { can } = useWorkspace();
  const [type, id] = useStore(route).rest;
  if (!type || !id) return html`<${Empty} icon="search" title="This address names no entity" />`;

  const entity = { type, id };
  const forget =
    can("writer") &&
    html`
    <button onClick=${() => openDialog(html`<${Forget} entity=${entity} />`)}>Forget</button>`;
  return html`
    <${Page} title=${joined(entity)} heading=${html`<span class="muted">${type}</span> <bdi>${id}</bdi>`} actions=${forget}>
      <div class="entity-page">
        <div class="stack"><${Taggings} entity=${entity} /><${Events} entity=${entity} /></div>
        <div class="stack">
          ${can("writer") && html`<${State} entity=${entity} />`}
          <${SimilarEntities} entity=${entity} />
        </div>
      </div>
    <//>`;
}

/** @param {{ entity: EntityRef }} props */
function SimilarEntities({ entity }) {
  const { tenant } = useWorkspace();
  const similar = useLive((signal) => tenant.similar(entity, signal), [entity]);
  /** @param {Similar} other */
  const row = (other) => html`
    <li key=${joined(other)}>
      <div class="grow"><${EntityLink} entity=${other} /></div>
      <small>${count(other.shared, "tag")} shared · ${Math.round(100 * other.score)}%</small>
    </li>`;
  return html`
    <${Panel} title="Similar">
      <${List} of=${similar} label="Similar entities" row=${row} empty=${html`<${Empty} title="Nothing shares a tag with it" />`} />
    <//>`;
}

/** @param {{ entity: EntityRef }} props */
function Events({ entity }) {
  const { tenant } = useWorkspace();
  const events = useLive(
    async (signal) => {
      const found = await recentEvents(tenant, EVENTS_SEARCHED, { entity: joined(entity) }, signal);
      return { items: found.slice(0, EVENTS_SHOWN) };
    },
    [entity],
  );
  const scope = `Among the tenant's last ${count(EVENTS_SEARCHED, "event")}`;
  return html`
    <${Panel} title="Events" actions=${html`<small>${scope}</small>`}>
      <${List} of=${events} label="Events" row=${eventRow} empty=${html`<${Empty} title="No recent events" />`} />
    <//>`;
}

/** @param {{ entity: EntityRef }} props */
function Forget({ entity }) {
  const { tenant } = useWorkspace();
  return html`
    <${Dialog} title="Forget entity" action="Forget" tone="danger" onSubmit=${() => tenant.forget(entity)}>
      <p>The taggings and the state of <strong>${joined(entity)}</strong> are deleted. This cannot be undone.</p>
    <//>`;
}
