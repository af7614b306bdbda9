import { inFormWords } from "../api/wording.js";
import { clockTime, dateTime } from "../lib/format.js";
import { addressAt } from "../lib/route.js";
import { html } from "../preact.js";
import { Icon } from "./icon.js";
import { EntityLink, TagLink, Time } from "./values.js";

/** @import { View } from "../preact.js" */
/** @import { FeedEvent } from "../api/types.js" */
/** @import { IconName } from "./icon.js" */

/** @type {Record<string, [IconName, string, string]>} */
const TAGGING_WORDS = {
  "tagging.applied": ["plus", "applied", "to"],
  "tagging.updated": ["edit", "updated", "on"],
  "tagging.activated": ["play", "started", "on"],
  "tagging.deactivated": ["pause", "ended", "on"],
  "tagging.expired": ["clock", "expired", "on"],
  "tagging.removed": ["minus", "removed", "from"],
};

/** @type {Record<string, string | undefined>} */
const CAUSES = {
  group: "as another took its place",
  merge: "in a merge",
  "tag-deleted": "as the tag was deleted",
  "entity-deleted": "as the entity was forgotten",
  import: "in an import",
  undo: "in an undo",
};

/**
 * Whose tagging changed and why, and the end that it was given.
 * @param {FeedEvent} event
 */
function detailsOf({
  type,
  actorid,
  requestedby = actorid,
  data: { cause, tagger, endsAt, previous },
}) {
  const isAnothers =
    type === "tagging.removed" && tagger !== requestedby && !tagger.endsWith(`:${actorid}`);
  const setsEnd = type === "tagging.applied" ? endsAt : previous && previous.endsAt !== endsAt;
  return [
    CAUSES[cause],
    isAnothers && `had been applied by ${tagger}`,
    setsEnd && (endsAt ? `until ${dateTime(endsAt)}` : "with no end"),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {FeedEvent} event
 * @param {boolean} namesEntity
 * @returns {[IconName, View]}
 */
function describe(event, namesEntity) {
  const { type, subject, data } = event;
  const [family, verb] = type.split(".");
  const entity = html`<${EntityLink} entity=${data.entity} />`;
  /** @param {string} place */
  const at = (place) => namesEntity && html` ${place} ${entity}`;
  if (type in TAGGING_WORDS) {
    const planned = type === "tagging.applied" && data.status === "pending";
    const [icon, words, place] = planned
      ? /** @type {const} */ (["plus", "scheduled", "for"])
      : TAGGING_WORDS[type];
    return [
      icon,
      html`<${TagLink} tag=${data.tag} /> ${words}${at(place)} <small>${detailsOf(event)}</small>`,
    ];
  }
  if (type === "rule.failed") {
    return [
      "warning",
      html`Rule <strong>${data.rule}</strong> failed${at("on")}: ${inFormWords(data.detail)}`,
    ];
  }
  switch (family) {
    case "tag":
      return [
        "tag",
        html`Tag <${TagLink} tag=${data} /> ${verb}${data.into && html` into <${TagLink} tag=${data.into} />`}`,
      ];
    case "entity":
      return [
        "edit",
        html`${namesEntity ? entity : verb === "updated" ? "State" : "Entity"} ${verb}${data.fields?.length > 0 && `: ${data.fields.join(", ")}`}`,
      ];
    case "rule":
      return ["rule", html`Rule <strong>${data.rule}</strong> ${verb}`];
    case "policy":
      return ["edit", `Policy ${verb}`];
    default:
      return ["activity", `${type} ${subject}`];
  }
}

/**
 * @param {{ event: FeedEvent, inHistory?: { isLater: boolean } }} props in an entity's own
 *   history, the time leads to the entity as it then was
 */
export function EventRow({ event, inHistory }) {
  const { type, time, sequence, actortype, actorid, requestedby, data } = event;
  const [icon, sentence] = describe(event, !inHistory);
  const actor =
    actortype === "caller" || actortype === "rule" ? actorid : (requestedby ?? actortype);
  return html`
    <li class="event ${inHistory ? "moment" : ""} ${inHistory?.isLater ? "later" : ""}">
      ${inHistory && html`<a class="clock" href=${addressAt({ asOf: time })} title="See it as of then">${clockTime(time)}</a>`}
      <span class="dot ${data.effect ?? ""}" title="${type}, number ${Number(sequence)}"><${Icon} name=${icon} /></span>
      <div class="grow">${sentence}</div>
      <small><bdi>${actor}</bdi> · <${Time} at=${time} /></small>
    </li>`;
}
