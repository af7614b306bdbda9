import { html } from "../preact.js";
import { Icon } from "./icon.js";
import { EntityLink, TagLink, Time } from "./values.js";

/** @import { View } from "../preact.js" */
/** @import { FeedEvent } from "../api/types.js" */
/** @import { IconName } from "./icon.js" */

/** @type {Record<string, [IconName, string]>} */
const TAGGING_WORDS = {
  "tagging.applied": ["plus", "applied to"],
  "tagging.updated": ["edit", "updated on"],
  "tagging.activated": ["play", "started on"],
  "tagging.deactivated": ["pause", "became inactive on"],
  "tagging.expired": ["clock", "expired on"],
  "tagging.removed": ["minus", "removed from"],
};

/**
 * @param {FeedEvent} event
 * @returns {[IconName, View]}
 */
function describe({ type, subject, data }) {
  const [family, verb] = type.split(".");
  const entity = html`<${EntityLink} entity=${data.entity} />`;
  const tag = html`<${TagLink} tag=${data.tag} />`;
  if (type in TAGGING_WORDS) {
    const [icon, words] = TAGGING_WORDS[type];
    const planned = type === "tagging.applied" && data.status === "pending";
    return [icon, html`${tag} ${planned ? "scheduled for" : words} ${entity}`];
  }
  if (type === "rule.failed") {
    return [
      "warning",
      html`Rule <strong>${data.rule}</strong> failed on ${entity}: ${data.detail}`,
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
        html`${entity} ${verb}${data.fields?.length > 0 && `: ${data.fields.join(", ")}`}`,
      ];
    case "rule":
      return ["rule", html`Rule <strong>${data.rule}</strong> ${verb}`];
    case "policy":
      return ["edit", `Policy ${verb}`];
    default:
      return ["activity", `${type} ${subject}`];
  }
}

/** @param {FeedEvent} event */
export function eventRow(event) {
  const [icon, sentence] = describe(event);
  const actor =
    event.actortype === "caller" || event.actortype === "rule" ? event.actorid : event.actortype;
  return html`
    <li key=${event.sequence} class="event">
      <span class="dot ${event.data.effect ?? ""}" title="${event.type}, number ${Number(event.sequence)}"><${Icon} name=${icon} /></span>
      <div class="grow">${sentence}</div>
      <small><bdi>${actor}</bdi> · <${Time} at=${event.time} /></small>
    </li>`;
}
