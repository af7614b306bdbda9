import { system } from "../api/client.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { Page } from "../ui/page.js";
import { Feed } from "./feed.js";
import { WebhookEditor } from "./webhook-dialogs.js";
import { Webhooks } from "./webhooks.js";

export function ActivityView() {
  const { tenant, can, runsSystem } = useWorkspace();
  const [tab] = useStore(route).rest;
  const tabs = {
    activity: "Live feed",
    ...(can("admin") && { "activity/webhooks": "Webhooks" }),
    ...(runsSystem && { "activity/system-webhooks": "System webhooks" }),
  };
  if (!(`activity/${tab}` in tabs))
    return html`<${Page} title="Activity" tabs=${tabs}><${Feed} /><//>`;

  const owner = tab === "webhooks" ? tenant : system;
  const create = html`
    <button class="primary" onClick=${() => openDialog(html`<${WebhookEditor} owner=${owner} />`)}>
      <${Icon} name="plus" />New webhook
    </button>`;
  return html`<${Page} title="Activity" tabs=${tabs} actions=${create}><${Webhooks} owner=${owner} /><//>`;
}
