import { joined } from "../api/client.js";
import { clockTime, day } from "../lib/format.js";
import { usePages, useTypedFilter } from "../lib/pages.js";
import { bindParam, route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { Select } from "../ui/fields.js";
import { Icon } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { Page } from "../ui/page.js";
import { Empty } from "../ui/states.js";
import { TagInput } from "../ui/tag-input.js";
import { EntityLink, TagLink, Time } from "../ui/values.js";
import { upcoming } from "./upcoming.js";

/** @import { Edge, Moment } from "./upcoming.js" */

const SHOWN = { "": "Starts and ends", start: "Starts", end: "Ends" };

export function ScheduleView() {
  const { tenant } = useWorkspace();
  const { params } = useStore(route);
  const filter = { tag: useTypedFilter("tag") };
  // At one instant, ends come before starts.
  const edges = /** @type {Edge[]} */ (["end", "start"]).filter(
    (edge) => edge === (params.get("only") ?? edge),
  );
  const moments = usePages(
    (cursor, signal) => upcoming(tenant, { edges, filter, cursor }, signal),
    [edges, filter],
  );

  /** @type {(moment: Moment, index: number) => unknown} */
  const row = (moment, index) => {
    const { edge, tagging } = moment;
    const before = moments.data?.items[index - 1];
    const key = JSON.stringify([edge, joined(tagging.entity), tagging.tag.id, tagging.tagger]);
    const opensDay = !before || dayOf(before) !== dayOf(moment);
    return html`<${Row} key=${key} moment=${moment} heading=${opensDay && dayOf(moment)} />`;
  };

  const empty = html`
    <${Empty} icon="clock" title=${filter.tag || edges.length < 2 ? "Nothing like that is scheduled" : "Nothing is scheduled"}>Give a tag a start or an end when you apply it, and it appears here.<//>`;
  return html`
    <${Page} title="Schedule" lead="What starts and ends next, in your time zone.">
      <div class="toolbar">
        <${TagInput} aria-label="Tag" placeholder="Any tag" ...${bindParam("tag")} />
        <${Select} aria-label="Show" options=${SHOWN} ...${bindParam("only")} />
      </div>
      <div class="panel"><${List} of=${moments} label="Timeline" row=${row} empty=${empty} /></div>
    <//>`;
}

/** @param {Moment} moment */
function dayOf({ at }) {
  return day(at);
}

/** @param {{ moment: Moment, heading: string | false }} props */
function Row({ moment: { edge, at, tagging }, heading }) {
  const starts = edge === "start";
  return html`
    ${heading && html`<li class="day">${heading}</li>`}
    <li class="event moment">
      <span class="clock">${clockTime(at)}</span>
      <span class="dot ${starts ? "gained" : "lost"}"><${Icon} name=${starts ? "play" : "clock"} /></span>
      <div class="grow">
        <${TagLink} tag=${tagging.tag} /> ${starts ? "starts" : "ends"} on <${EntityLink} entity=${tagging.entity} />
      </div>
      <small><bdi>${tagging.tagger}</bdi> · <${Time} at=${at} /></small>
    </li>`;
}
