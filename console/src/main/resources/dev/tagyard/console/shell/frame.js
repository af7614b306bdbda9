import { follow } from "../api/feed.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { useWorkspace, WorkspaceContext, workspaceOf } from "../lib/workspace.js";
import { html, useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef } from "../preact.js";
import { DialogHost } from "../ui/dialog.js";
import { Notices } from "../ui/notices.js";
import { Empty, Failure } from "../ui/states.js";
import { Sidebar } from "./sidebar.js";
import { VIEWS } from "./views.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Caller } from "../api/types.js" */

/**
 * One tenant's console.
 * @param {{ caller: Caller, tenantId: string }} props
 */
export function Frame({ caller, tenantId }) {
  const workspace = useMemo(() => workspaceOf(caller, tenantId), [caller, tenantId]);
  const { path } = useStore(route);
  const main = useRef(/** @type {HTMLElement | null} */ (null));

  useEffect(() => followWhileVisible(workspace.tenant), [workspace]);
  useEffect(() => {
    addEventListener("keydown", searchOnSlash);
    return () => removeEventListener("keydown", searchOnSlash);
  }, []);
  useLayoutEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return html`
    <${WorkspaceContext.Provider} value=${workspace}>
      <div class="frame">
        <${Sidebar} />
        <main ref=${main} tabindex="-1"><${CurrentView} key=${path} /></main>
      </div>
      <${DialogHost} />
      <${Notices} />
    <//>`;
}

function CurrentView() {
  const { caller, can } = useWorkspace();
  const { view } = useStore(route);
  const [error, retry] = useErrorBoundary(reportError);
  const found = VIEWS.find(({ path }) => path === (view || "tags"));

  if (error) return html`<${Failure} error=${error} retry=${retry} />`;
  if (!found) return html`<${Empty} icon="search" title="There is no such page" />`;
  if (!can(found.role)) {
    return html`
      <${Empty} icon="warning" title="This page needs the role ${found.role}">
        Your key has the role ${caller.role}.
      <//>`;
  }
  return html`<${found.component} />`;
}

/**
 * A browser allows a host six connections, so tabs in the background give up their streams.
 * @param {Tenant} tenant
 */
function followWhileVisible(tenant) {
  let stop = new AbortController();
  function restart() {
    stop.abort();
    stop = new AbortController();
    if (!document.hidden) follow(tenant, stop.signal);
  }
  restart();
  document.addEventListener("visibilitychange", restart);
  return () => {
    document.removeEventListener("visibilitychange", restart);
    stop.abort();
  };
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  const typing = /** @type {Element} */ (event.target).closest("input, textarea, select, dialog");
  const field = document.querySelector("main [type=search], main [role=combobox]");
  if (event.key === "/" && !typing && field instanceof HTMLElement) {
    event.preventDefault();
    field.focus();
  }
}
