import { liveEvents, recentEvents, streamsOpened } from "../api/feed.js";
import { useLoad } from "../lib/load.js";
import { bindParam, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useLayoutEffect, useState } from "../preact.js";
import { EventRow } from "../ui/event-row.js";
import { Select } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Empty } from "../ui/states.js";

/** @import { FeedEvent } from "../api/types.js" */

const SHOWN = 100;
const SEARCHED = 1000;
const FAMILIES = {
  "": "All events",
  tagging: "Taggings",
  tag: "Tags",
  entity: "Entities",
  rule: "Rules",
};

/**
 * @param {FeedEvent[]} events
 * @returns {FeedEvent[]} each once, newest first
 */
function newest(events) {
  return [...new Map(events.map((event) => [event.sequence, event])).values()]
    .sort((a, b) => b.sequence.localeCompare(a.sequence))
    .slice(0, SHOWN);
}

/**
 * The log's latest events of a family, and then the stream's.
 * @param {string | null} family
 */
function useEvents(family) {
  const { tenant } = useWorkspace();
  const stream = useStore(streamsOpened);
  const [live, setLive] = useState(/** @type {FeedEvent[]} */ ([]));
  const past = useLoad(
    (signal) =>
      recentEvents(tenant, family ? SEARCHED : SHOWN, { types: family && `${family}.*` }, signal),
    [family, stream],
  );
  useLayoutEffect(() => {
    setLive([]);
    return liveEvents.listen((events) => {
      const wanted = events.filter(({ type }) => !family || type.startsWith(`${family}.`));
      setLive((old) => newest([...old, ...wanted]));
    });
  }, [family]);
  return { ...past, data: past.data && { items: newest([...past.data, ...live]) } };
}

export function Feed() {
  const family = useStore(route).params.get("of");
  const events = useEvents(family);
  const [held, setHeld] = useState(/** @type {typeof events.data} */ (undefined));
  useLayoutEffect(() => setHeld(undefined), [family]);

  /** @param {FeedEvent} event */
  const row = (event) => html`<${EventRow} key=${event.sequence} event=${event} />`;
  const empty = html`<${Empty} icon="activity" title="No recent events">Each change appears here as it happens.<//>`;
  return html`
    <div class="toolbar">
      <${Select} aria-label="Kind of event" options=${FAMILIES} ...${bindParam("of")} />
      <span class="grow" />
      <button onClick=${() => setHeld(held ? undefined : events.data)}>
        <${Icon} name=${held ? "play" : "pause"} />${held ? "Resume" : "Pause"}
      </button>
    </div>
    <div class="panel">
      <${List} of=${{ ...events, data: held ?? events.data }} label="Events" row=${row} empty=${empty} />
    </div>`;
}
