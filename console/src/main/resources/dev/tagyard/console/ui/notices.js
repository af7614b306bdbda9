import { Store, useStore } from "../lib/store.js";
import { html } from "../preact.js";
import { Icon, IconButton } from "./icon.js";
import { Progress } from "./states.js";

/** @import { View } from "../preact.js" */

/**
 * @typedef {object} Notice
 * @property {keyof typeof ICONS} status one that is `failed` does not fade, and is the last to make room
 * @property {string} text
 * @property {string} [detail]
 * @property {number} [share] how much of running work is done
 * @property {{ label: string, run: () => unknown }} [action]
 */

const ICONS = { running: "clock", done: "check", failed: "warning" };
const SHOWN_FOR_MS = 5000;
const ACTION_SHOWN_FOR_MS = 20_000;
const MAX_SHOWN = 4;

/** Running work whose progress the user has hidden. Its end is still shown. */
const hidden = new WeakSet();
const notices = new Store(/** @type {Map<object, Notice>} */ (new Map()));

/**
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export function notify(text, undo) {
  show({}, { status: "done", text, action: undo && { label: "Undo", run: undo } });
}

/**
 * @param {Error} error
 * @param {string} what failed
 */
export function notifyFailure(error, what) {
  show({}, { status: "failed", text: `${what} failed`, detail: error.message });
}

/**
 * Shows a notice, in place of any with the same id.
 * @param {object} id
 * @param {Notice} notice
 */
export function show(id, notice) {
  if (notice.status === "running" && hidden.has(id)) return;
  const shown = new Map(notices.value).set(id, notice);
  if (shown.size > MAX_SHOWN) {
    const older = [...notices.value];
    const [dropped] = older.find(([, { status }]) => status !== "failed") ?? older[0];
    shown.delete(dropped);
  }
  notices.set(shown);
  if (notice.status === "done") {
    setTimeout(() => dismiss(id), notice.action ? ACTION_SHOWN_FOR_MS : SHOWN_FOR_MS);
  }
}

/** @param {object} id */
function dismiss(id) {
  hidden.add(id);
  notices.set(new Map([...notices.value].filter(([other]) => other !== id)));
}

export function Notices() {
  return html`<div class="notices" role="status">${[...useStore(notices)].map(noticeView)}</div>`;
}

/**
 * @param {[object, Notice]} entry
 * @returns {View}
 */
function noticeView([id, { status, text, detail, share, action }]) {
  /** @param {MouseEvent} event */
  async function act(event) {
    if (event.detail > 1 || !action) return;
    if (status !== "running") dismiss(id);
    try {
      await action.run();
    } catch (error) {
      notifyFailure(/** @type {Error} */ (error), action.label);
    }
  }
  return html`
    <div key=${id} class="notice ${status}">
      <${Icon} name=${ICONS[status]} />
      <div class="grow">
        <div>${text}</div>
        ${status === "running" && html`<${Progress} label=${text} share=${share} />`}
        ${detail && html`<small>${detail}</small>`}
      </div>
      ${action && html`<button onClick=${act}>${action.label}</button>`}
      <${IconButton} icon="close" label="Dismiss" onClick=${() => dismiss(id)} />
    </div>`;
}
