import { submitting } from "../lib/form.js";
import { route } from "../lib/route.js";
import { Store, useStore } from "../lib/store.js";
import { html, useLayoutEffect, useRef } from "../preact.js";
import { useAction } from "./action.js";
import { IconButton } from "./icon.js";
import { Failure } from "./states.js";

/** @import { View } from "../preact.js" */

const shown = new Store(/** @type {View} */ (null));

// A list may turn its own page under an open dialog, so only a change of view closes one.
let { path } = route.value;
route.listen((now) => {
  if (now.path !== path) closeDialog();
  path = now.path;
});

/** @param {View} dialog */
export function openDialog(dialog) {
  shown.set(dialog);
}

export function closeDialog() {
  shown.set(null);
}

/** Where the open dialog is rendered. */
export function DialogHost() {
  return useStore(shown);
}

/**
 * A modal form. It closes once `onSubmit` succeeds, and otherwise shows why not.
 * @param {{ title: string, action: string, tone?: "primary" | "danger", ready?: boolean, onSubmit?: () => unknown, children: View }} props
 *   it is not `ready` until it can say what it will do
 */
export function Dialog({ title, action, tone = "primary", ready = true, onSubmit, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const { busy, error, run } = useAction(title);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    /** @type {HTMLElement | null | undefined} */ (
      dialog?.querySelector("input:enabled, select, textarea, footer button")
    )?.focus();
    return () => dialog?.close();
  }, []);

  async function submit() {
    const own = shown.value;
    await onSubmit?.();
    if (shown.value === own) closeDialog();
  }

  return html`
    <dialog ref=${element} aria-labelledby="dialog-title" onCancel=${closeDialog}>
      <form class="dialog" onSubmit=${submitting(() => ready && run(submit))}>
        <header>
          <h2 id="dialog-title">${title}</h2>
          <${IconButton} icon="close" label="Close" onClick=${closeDialog} />
        </header>
        <div class="stack">${children}<${Failure} error=${error} /></div>
        <footer>
          <button type="button" onClick=${closeDialog}>Cancel</button>
          <button class=${tone} aria-disabled=${busy || !ready}>${action}</button>
        </footer>
      </form>
    </dialog>`;
}
