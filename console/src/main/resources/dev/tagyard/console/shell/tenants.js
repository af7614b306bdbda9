import { call } from "../api/http.js";
import { submitting } from "../lib/form.js";
import { useLoad } from "../lib/load.js";
import { addressOf, go, redirect } from "../lib/route.js";
import { runsSystem, useWorkspace } from "../lib/workspace.js";
import { html, useEffect, useState } from "../preact.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Input, SLUG } from "../ui/fields.js";
import { Await, Loading } from "../ui/states.js";
import { Account } from "./account.js";
import { Gate } from "./gate.js";

/** @import { Caller, Page } from "../api/types.js" */

const LISTED = 1000;
const SHOWN = 12;

/**
 * The tenants to offer. Any other can be opened by its name.
 * @param {Caller} caller
 */
function useTenants(caller) {
  return useLoad(async (signal) => {
    if (!runsSystem(caller)) return caller.tenants.filter((id) => id !== "*");
    /** @type {Page<{ id: string }>} */
    const page = await call("GET", "tenants", { params: { limit: LISTED }, signal });
    return page.items.map(({ id }) => id);
  }, []);
}

/** @param {{ tenants: ReturnType<typeof useTenants>, value: string, onChange: (name: string) => void }} props */
function TenantChoice({ tenants, value, onChange }) {
  const matches = (tenants.data ?? []).filter((id) => id.includes(value)).slice(0, SHOWN);
  return html`
    <${Field} label="Tenant" hint="A tenant is one product's or one customer's own set of tags. It exists from its first write.">
      <${Input} name="tenant" required placeholder="acme" ...${SLUG} value=${value} onChange=${onChange} />
    <//>
    <${Await} of=${tenants}>
      <nav class="choices" aria-label="Tenants">
        ${matches.map((id) => html`<a key=${id} href=${addressOf(id, "tags")}>${id}</a>`)}
      </nav>
    <//>`;
}

export function TenantSwitcher() {
  const tenants = useTenants(useWorkspace().caller);
  const [name, setName] = useState("");
  return html`
    <${Dialog} title="Switch tenant" action="Open" onSubmit=${() => go(addressOf(name, "tags"))}>
      <${TenantChoice} tenants=${tenants} value=${name} onChange=${setName} />
    <//>`;
}

/**
 * Opens the only tenant, or asks which.
 * @param {{ caller: Caller }} props
 */
export function Start({ caller }) {
  const tenants = useTenants(caller);
  const [name, setName] = useState("");
  const only = tenants.data?.length === 1 && tenants.data[0];
  useEffect(() => {
    if (only) redirect(addressOf(only, "tags"));
  }, [only]);

  if (tenants.loading || only) return html`<main class="gate"><${Loading} /></main>`;
  return html`
    <${Gate} title=${tenants.data?.length ? "Choose a tenant" : "Welcome to Tagyard"}>
      <form class="stack" onSubmit=${submitting(() => go(addressOf(name, "tags")))}>
        <${TenantChoice} tenants=${tenants} value=${name} onChange=${setName} />
        <button class="primary">Open</button>
      </form>
      <footer><${Account} caller=${caller} /></footer>
    <//>`;
}
