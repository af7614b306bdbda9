import { joined } from "../api/client.js";
import { changesBetween } from "../lib/edits.js";
import { submitting, useForm } from "../lib/form.js";
import { dateTime } from "../lib/format.js";
import { usePages } from "../lib/pages.js";
import { useWorkspace } from "../lib/workspace.js";
import { html, useState } from "../preact.js";
import { ApplyDialog } from "../ui/apply-dialog.js";
import { changeEach } from "../ui/bulk-change.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Icon, IconButton } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { notify, notifyFailure } from "../ui/notices.js";
import { Panel } from "../ui/page.js";
import { ScheduleFields, scheduleOf, valuesOfSchedule } from "../ui/schedule-fields.js";
import { Empty } from "../ui/states.js";
import { TagInput } from "../ui/tag-input.js";
import { TagLink, Time } from "../ui/values.js";

/** @import { EntityRef, Tagging } from "../api/types.js" */

const PAGE_SIZE = 50;

/** @param {{ entity: EntityRef }} props */
export function Taggings({ entity }) {
  const { tenant, can } = useWorkspace();
  const taggings = usePages(
    (cursor, signal) =>
      tenant.taggings({ entity: joined(entity), order: "desc", limit: PAGE_SIZE, cursor }, signal),
    [entity],
  );
  /** @param {Tagging} tagging */
  const row = (tagging) =>
    html`<${Row} key="${tagging.tag.id} ${tagging.tagger}" tagging=${tagging} />`;
  return html`
    <${Panel} title="Tags">
      ${can("tagger") && html`<${Picker} entity=${entity} />`}
      <${List} of=${taggings} label="Taggings" row=${row} empty=${html`<${Empty} icon="tag" title="No tags on it" />`} />
    <//>`;
}

/** @param {{ entity: EntityRef }} props */
function Picker({ entity }) {
  const { tenant } = useWorkspace();
  const [tag, setTag] = useState("");

  /** @param {object} request */
  async function apply(request) {
    await tenant.apply(entity, request);
    setTag((typed) => (typed === tag ? "" : typed));
  }

  /** The field is emptied at once, and for good: the next tag may be typed while this one is saved. */
  function add() {
    setTag("");
    tenant.apply(entity, { tags: [tag] }).catch((error) => notifyFailure(error, `Adding ${tag}`));
  }

  const schedule = () =>
    openDialog(
      html`<${ApplyDialog} title="Add a tag with a schedule" entityType=${entity.type} tag=${tag} onApply=${apply} />`,
    );

  return html`
    <form class="toolbar picker" onSubmit=${submitting(add)}>
      <${TagInput} name="add" required aria-label="Add a tag" placeholder="Add a tag" filter=${{ entityType: entity.type }}
        value=${tag} onChange=${setTag} />
      <button class="primary">Add</button>
      <button type="button" title="Add with a schedule" onClick=${schedule}><${Icon} name="clock" />Schedule</button>
    </form>`;
}

/** @param {{ tagging: Tagging }} props */
function Row({ tagging }) {
  const workspace = useWorkspace();
  const { caller, can } = workspace;
  const { entity, tag, tagger, status, appliedAt, startsAt, endsAt, metadata } = tagging;
  const mayChange = can("writer") || (can("tagger") && tagger === caller.name);
  const remove = () =>
    changeEach(workspace, [entity], { op: "remove", tags: [tag.id], tagger }, tag.label).catch(
      (error) => notifyFailure(error, `Removing ${tag.label}`),
    );
  return html`
    <li class="tagging">
      <div class="grow">
        <div class="cluster">
          <${TagLink} tag=${tag} />
          ${status !== "active" && html`<span class="badge ${status === "pending" ? "warn" : ""}">${status}</span>`}
          <small>by <bdi>${tagger}</bdi>, <${Time} at=${appliedAt} /></small>
        </div>
        ${Object.keys(metadata).length > 0 && html`<small class="clamp"><code>${JSON.stringify(metadata)}</code></small>`}
      </div>
      <div class="span">
        ${startsAt && html`<div>${status === "pending" ? "Starts" : "Started"} <${Time} at=${startsAt} /></div>`}
        ${endsAt && html`<div>${status === "ended" ? "Ended" : "Ends"} <${Time} at=${endsAt} /></div>`}
      </div>
      <div class="actions">
        ${
          mayChange &&
          !tagger.startsWith("rule:") &&
          html`
          <${IconButton} icon="clock" label="Reschedule ${tag.label}"
            onClick=${() => openDialog(html`<${Reschedule} tagging=${tagging} />`)} />`
        }
        ${mayChange && html`<${IconButton} icon="close" label="Remove ${tag.label}" onClick=${remove} />`}
      </div>
    </li>`;
}

/** @param {{ tagging: Tagging }} props */
function Reschedule({ tagging }) {
  const { tenant } = useWorkspace();
  const { tag, status, startsAt, endsAt, onEnd } = tagging;
  const form = useForm(valuesOfSchedule(tagging));

  async function save() {
    // The form shows minutes, so a time that is not touched is sent as it was stored.
    const changes = changesBetween(scheduleOf(valuesOfSchedule(tagging)), scheduleOf(form.values));
    if (Object.keys(changes).length === 0) return;
    await tenant.reschedule(tagging, {
      ...(form.values.start !== "span" && { startsAt }),
      ...(form.values.end !== "span" && { endsAt }),
      onEnd,
      ...changes,
    });
    notify(`Rescheduled ${tag.label}`);
  }

  return html`
    <${Dialog} title="Reschedule ${tag.label}" action="Save" onSubmit=${save}>
      <p class="callout">
        It is <strong>${status}</strong>, from ${dateTime(startsAt ?? tagging.appliedAt)}${endsAt ? ` to ${dateTime(endsAt)}` : ", with no end"}.
      </p>
      <${ScheduleFields} form=${form} />
    <//>`;
}
