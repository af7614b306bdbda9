import { dateTime, day } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { usePages } from "../lib/pages.js";
import { addressAt, go } from "../lib/route.js";
import { instantOf, localOf } from "../lib/time.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { EventRow } from "../ui/event-row.js";
import { Field, Input } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Panel } from "../ui/page.js";
import { Await, Empty } from "../ui/states.js";
import { TagLink } from "../ui/values.js";

/** @import { EntityRef, FeedEvent } from "../api/types.js" */

const PAGE_SIZE = 30;

/** @param {{ entity: EntityRef, asOf: string | null }} props */
export function History({ entity, asOf }) {
  const { tenant } = useWorkspace();
  const events = usePages(
    (cursor, signal) => tenant.history(entity, { cursor, limit: PAGE_SIZE }, signal),
    [entity],
    "history-page",
  );

  /** @type {(event: FeedEvent, index: number) => unknown} */
  function row(event, index) {
    const later = events.data?.items[index - 1];
    const opensDay = !later || day(later.time) !== day(event.time);
    const isLater = asOf !== null && Date.parse(event.time) > Date.parse(asOf);
    return html`
      ${opensDay && html`<li class="day">${day(event.time)}</li>`}
      <${EventRow} key=${event.sequence} event=${event} inHistory=${{ isLater }} />`;
  }

  const choose = html`<button onClick=${() => openDialog(html`<${AsOfChoice} asOf=${asOf} />`)}><${Icon} name="clock" />As of a date</button>`;
  return html`
    <${Panel} title="History" actions=${choose}>
      <${List} of=${events} label="History" row=${row} empty=${html`<${Empty} title="No events are kept for it" />`} />
    <//>`;
}

/** @param {{ asOf: string | null }} props */
function AsOfChoice({ asOf }) {
  const [time, setTime] = useState(localOf(asOf ?? new Date().toISOString()));
  const show = () => go(addressAt({ asOf: new Date(instantOf(time)).toISOString() }));
  return html`
    <${Dialog} title="See it as of a date" action="Show" onSubmit=${show}>
      <${Field} label="Date and time" hint="In your time zone.">
        <${Input} type="datetime-local" name="asOf" required value=${time} onChange=${setTime} />
      <//>
    <//>`;
}

/** @param {{ entity: EntityRef, asOf: string }} props */
export function PastTags({ entity, asOf }) {
  const { tenant } = useWorkspace();
  const past = useLive((signal) => tenant.entityAsOf(entity, asOf, signal), [entity, asOf]);
  const tags = past.data?.tags ?? [];
  return html`
    <${Panel} title="Tags as of ${dateTime(asOf)}" actions=${html`<a class="button primary" href=${addressAt({ asOf: null })}>Back to now</a>`}>
      <${Await} of=${past}>
        ${
          tags.length === 0
            ? html`<${Empty} icon="tag" title="It had no tags then" />`
            : html`<div class="cluster padded past">${tags.map((tag) => html`<${TagLink} key=${tag.id} tag=${tag} />`)}</div>`
        }
      <//>
    <//>`;
}
