import { feedStatus } from "../api/feed.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { Account } from "./account.js";
import { TenantSwitcher } from "./tenants.js";
import { VIEWS } from "./views.js";

const FEED_WORDS = { connecting: "Connecting", live: "Live", lost: "Reconnecting" };

export function Sidebar() {
  const { caller, tenant, can, link } = useWorkspace();
  const { view } = useStore(route);
  const status = useStore(feedStatus);
  return html`
    <aside class="sidebar">
      <button class="tenant" title="Switch tenant" onClick=${() => openDialog(html`<${TenantSwitcher} />`)}>
        <img src="console/icon.svg" alt="" width="24" height="24" />
        <span class="grow">${tenant.id}</span>
        <${Icon} name="switch" />
      </button>
      <nav aria-label="Views">
        ${VIEWS.map(
          ({ path, role, menu }) =>
            menu &&
            can(role) &&
            html`
          <a key=${path} href=${link(path)} aria-current=${path === view ? "page" : undefined}>
            <${Icon} name=${menu.icon} />${menu.label}
          </a>`,
        )}
      </nav>
      <footer>
        <span class="feed ${status}" role="status">${FEED_WORDS[status]}</span>
        <a href="docs">API reference</a>
        <${Account} caller=${caller} />
      </footer>
    </aside>`;
}
