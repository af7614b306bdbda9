import { key, signIn } from "../api/key.js";
import { submitting } from "../lib/form.js";
import { html, useState } from "../preact.js";
import { Field, Input } from "../ui/fields.js";
import { Failure } from "../ui/states.js";
import { Gate } from "./gate.js";

export function SignIn() {
  const [typed, setTyped] = useState("");
  const refused = key.value !== null && new Error("That key was not accepted, or has expired.");
  return html`
    <${Gate} title="Sign in to Tagyard">
      <form class="stack" onSubmit=${submitting(() => signIn(typed.trim()))}>
        <${Field} label="API key or token" hint="It is kept in this tab until you close it.">
          <${Input} type="password" name="key" required pattern=" *[!-~]+ *"
            title="A key has no spaces or accents" value=${typed} onChange=${setTyped} />
        <//>
        <${Failure} error=${refused} />
        <button class="primary">Sign in</button>
      </form>
    <//>`;
}
