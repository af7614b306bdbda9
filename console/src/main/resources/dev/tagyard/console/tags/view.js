import { system } from "../api/client.js";
import { useMayCreateTags } from "../lib/catalog.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { openDialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { Page } from "../ui/page.js";
import { Catalog } from "./catalog.js";
import { TagEditor } from "./editor.js";
import { LookAlikes } from "./look-alikes.js";
import { PolicyForm } from "./policy.js";

export function TagsView() {
  const { tenant, can, runsSystem } = useWorkspace();
  const mayCreate = useMayCreateTags();
  const [tab] = useStore(route).rest;
  const tabs = {
    tags: "All tags",
    "tags/system": "System tags",
    "tags/look-alikes": "Look-alikes",
    ...(can("admin") && { "tags/policy": "Policy" }),
  };

  if (tab === "look-alikes") return html`<${Page} title="Tags" tabs=${tabs}><${LookAlikes} /><//>`;
  if (tab === "policy" && can("admin")) {
    return html`<${Page} title="Tags" tabs=${tabs}><${PolicyForm} /><//>`;
  }
  const shared = tab === "system";
  const create =
    (shared ? runsSystem : mayCreate) &&
    html`
    <button class="primary" onClick=${() => openDialog(html`<${TagEditor} owner=${shared ? system : tenant} />`)}>
      <${Icon} name="plus" />${shared ? "New system tag" : "New tag"}
    </button>`;
  return html`
    <${Page} title="Tags" tabs=${tabs} actions=${create}>
      <${Catalog} kind=${shared ? "system" : undefined} />
    <//>`;
}
