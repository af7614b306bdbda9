import { system } from "../api/client.js";
import { count } from "../lib/format.js";
import { useLive } from "../lib/load.js";
import { usePolling } from "../lib/timing.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { IconButton } from "../ui/icon.js";
import { List } from "../ui/list.js";
import { notifyFailure } from "../ui/notices.js";
import { Empty } from "../ui/states.js";
import { DeleteWebhook, WebhookEditor } from "./webhook-dialogs.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Webhook } from "../api/types.js" */

/** A delivery is no event, so the feed does not tell of it. */
const POLL_MS = 3000;

/** @param {{ owner: Owner }} props */
export function Webhooks({ owner }) {
  const webhooks = useLive(owner.webhooks, []);
  usePolling(POLL_MS);
  const whose = owner === system ? "every tenant's" : "this tenant's";
  const empty = html`<${Empty} icon="activity" title="No webhooks">A webhook posts ${whose} events to your URL, signed and in order.<//>`;
  /** @param {Webhook} webhook */
  const row = (webhook) => html`<${Row} key=${webhook.id} owner=${owner} webhook=${webhook} />`;
  return html`
    <div class="panel"><${List} of=${webhooks} label="Webhooks" row=${row} empty=${empty} /></div>`;
}

/** @param {Webhook} webhook */
function healthOf({ paused, lastError }) {
  if (paused) return html`<span class="badge warn">Paused</span>`;
  return lastError
    ? html`<span class="badge bad">Failing</span>`
    : html`<span class="badge good">Active</span>`;
}

/** @param {{ owner: Owner, webhook: Webhook }} props */
function Row({ owner, webhook }) {
  const { url, types, tags, effect, paused, lag, lastError } = webhook;
  const filters = [types.join(", ") || "All events", tags.join(", "), effect];
  /** @param {unknown} dialog */
  const open = (dialog) => () => openDialog(html`<${dialog} owner=${owner} webhook=${webhook} />`);
  const toggle = () =>
    owner
      .editWebhook(webhook, { paused: !paused })
      .catch((error) => notifyFailure(error, paused ? "Resuming" : "Pausing"));
  return html`
    <li class="webhook">
      <div class="grow">
        <div class="cluster"><strong>${url}</strong>${healthOf(webhook)}</div>
        <small>${filters.filter(Boolean).join(" · ")}</small>
        ${lastError && html`<p class="verdict bad">${lastError}</p>`}
      </div>
      ${lag !== null && html`<span class="count">${lag === 0 ? "Up to date" : `${count(lag, "event")} behind`}</span>`}
      <div class="actions">
        <${IconButton} icon=${paused ? "play" : "pause"} label="${paused ? "Resume" : "Pause"} ${url}" onClick=${toggle} />
        <${IconButton} icon="edit" label="Edit ${url}" onClick=${open(WebhookEditor)} />
        <${IconButton} icon="trash" label="Delete ${url}" onClick=${open(DeleteWebhook)} />
      </div>
    </li>`;
}
