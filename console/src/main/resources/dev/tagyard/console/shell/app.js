import { call } from "../api/http.js";
import { claimPage, key, keyWanted } from "../api/key.js";
import { useLoad } from "../lib/load.js";
import { route } from "../lib/route.js";
import { useStore } from "../lib/store.js";
import { html } from "../preact.js";
import { Await } from "../ui/states.js";
import { Frame } from "./frame.js";
import { SignIn } from "./sign-in.js";
import { Start } from "./tenants.js";

export function App() {
  const { tenant } = useStore(route);
  const given = useStore(key);
  const wanted = useStore(keyWanted);
  const caller = useLoad(
    async (signal) => {
      const me = await call("GET", "me", { signal });
      return claimPage(me.name) ? me : undefined;
    },
    [given, wanted],
  );

  if (wanted) return html`<${SignIn} />`;
  if (caller.loading || !caller.data) {
    return html`<main class="gate"><${Await} of=${{ ...caller, data: undefined }} /></main>`;
  }
  return tenant
    ? html`<${Frame} key=${tenant} caller=${caller.data} tenantId=${tenant} />`
    : html`<${Start} caller=${caller.data} />`;
}
