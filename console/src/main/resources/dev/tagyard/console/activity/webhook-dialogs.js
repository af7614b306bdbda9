import { changesBetween } from "../lib/edits.js";
import { listOf, useForm } from "../lib/form.js";
import { instantOf } from "../lib/time.js";
import { html } from "../preact.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Code, Field, Input, Select } from "../ui/fields.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { Webhook } from "../api/types.js" */

const EFFECTS = { "": "Any", gained: "An entity gains a tag", lost: "An entity loses a tag" };
const CONTENT_TYPES = ["application/json", "application/cloudevents+json"];

/** @param {Webhook} [webhook] */
function valuesOf(webhook) {
  return {
    url: webhook?.url ?? "",
    contentType: webhook?.contentType ?? CONTENT_TYPES[0],
    types: webhook?.types.join(", ") ?? "",
    tags: webhook?.tags.join("\n") ?? "",
    effect: webhook?.effect ?? "",
    since: "",
  };
}

/** @param {ReturnType<typeof valuesOf>} values */
function bodyOf({ url, contentType, types, tags, effect, since }) {
  return {
    url,
    contentType,
    types: listOf(types),
    tags: listOf(tags, "\n"),
    effect: effect || null,
    ...(since && { since: instantOf(since) }),
  };
}

/** @param {{ owner: Owner, webhook?: Webhook }} props */
export function WebhookEditor({ owner, webhook }) {
  const { values, bind } = useForm(valuesOf(webhook));

  async function save() {
    if (webhook) {
      await owner.editWebhook(webhook, changesBetween(bodyOf(valuesOf(webhook)), bodyOf(values)));
    } else {
      const { secret } = await owner.createWebhook(bodyOf(values));
      openDialog(html`<${Secret} secret=${secret} />`);
    }
  }

  return html`
    <${Dialog} title=${webhook ? "Edit webhook" : "New webhook"} action=${webhook ? "Save" : "Create"} onSubmit=${save}>
      <${Field} label="URL"><${Input} type="url" required placeholder="https://crm.example/tags" ...${bind("url")} /><//>
      <div class="columns">
        <${Field} label="Event types" hint="Such as tagging.*, tag.merged"><${Input} placeholder="All" ...${bind("types")} /><//>
        <${Field} label="Effect"><${Select} options=${EFFECTS} ...${bind("effect")} /><//>
        <${Field} label="Tags" hint="One on each line."><${Code} rows="2" placeholder="All" ...${bind("tags")} /><//>
        <${Field} label="Content type" hint="A CloudEvents receiver needs the second. The body is the same.">
          <${Select} options=${CONTENT_TYPES.map((type) => [type, type])} ...${bind("contentType")} />
        <//>
        ${
          webhook &&
          html`
          <${Field} label="Rewind to" hint="Events since then are sent again.">
            <${Input} type="datetime-local" ...${bind("since")} />
          <//>`
        }
      </div>
    <//>`;
}

/** @param {{ secret: string }} props */
function Secret({ secret }) {
  return html`
    <${Dialog} title="Keep the signing secret" action="Done">
      <p>Your receiver needs it to check signatures. It is not shown again.</p>
      <input class="secret" readonly aria-label="Signing secret" value=${secret}
        onFocus=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => event.currentTarget.select()} />
    <//>`;
}

/** @param {{ owner: Owner, webhook: Webhook }} props */
export function DeleteWebhook({ owner, webhook }) {
  return html`
    <${Dialog} title="Delete webhook" action="Delete" tone="danger" onSubmit=${() => owner.deleteWebhook(webhook)}>
      <p>Nothing more is sent to <strong>${webhook.url}</strong>, not even events that it has yet to take.</p>
    <//>`;
}
