import { joined } from "../api/client.js";
import { count } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { List } from "../ui/list.js";
import { Page, Panel } from "../ui/page.js";
import { Empty } from "../ui/states.js";
import { EntityLink } from "../ui/values.js";
import { Erase, Forget } from "./forgetting.js";
import { History, PastTags } from "./history.js";
import { State } from "./state.js";
import { Taggings } from "./taggings.js";

/** @import { EntityRef, Similar } from "../api/types.js" */

export function EntityView() {
  const { can } = useWorkspace();
  const { rest, params } = useStore(route);
  const [type, id] = rest;
  if (!type || !id) return html`<${Empty} icon="search" title="This address names no entity" />`;

  const entity = { type, id };
  const asOf = Number.isNaN(Date.parse(params.get("asOf") ?? "")) ? null : params.get("asOf");
  /** @param {unknown} dialog */
  const open = (dialog) => () => openDialog(html`<${dialog} entity=${entity} />`);
  const actions = html`
    ${can("writer") && html`<button onClick=${open(Forget)}>Forget</button>`}
    ${can("admin") && html`<button onClick=${open(Erase)}>Erase</button>`}`;
  return html`
    <${Page} title=${joined(entity)} heading=${html`<span class="muted">${type}</span> <bdi>${id}</bdi>`} actions=${!asOf && actions}>
      <div class=${asOf ? "" : "entity-page"}>
        <div class="stack">
          <${asOf ? PastTags : Taggings} entity=${entity} asOf=${asOf} />
          <${History} entity=${entity} asOf=${asOf} />
        </div>
        ${
          !asOf &&
          html`
          <div class="stack">
            ${can("writer") && html`<${State} entity=${entity} />`}
            <${SimilarEntities} entity=${entity} />
          </div>`
        }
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
