import { html, useState } from "../preact.js";
import { Input } from "./fields.js";

/** @import { View } from "../preact.js" */
/** @import { Bound } from "./fields.js" */
/** @typedef {{ value: string, view: View }} Option */

let made = 0;

/**
 * A text field with suggestions. Enter takes the one that the arrow keys chose, and otherwise
 * submits the form with the text as typed.
 * @param {Bound & { options: Option[], onPick: (value: string) => void }} props and any attribute of an input
 */
export function Combobox({ options, onPick, onChange, ...attributes }) {
  const [id] = useState(() => `suggestions-${made++}`);
  const [open, setOpen] = useState(false);
  const [chosen, setChosen] = useState(/** @type {string | undefined} */ (undefined));
  const shown = open && options.length > 0;
  const active = shown ? options.findIndex((option) => option.value === chosen) : -1;

  function close() {
    setOpen(false);
    setChosen(undefined);
  }

  /** @param {string} text */
  function type(text) {
    setOpen(true);
    setChosen(undefined);
    onChange(text);
  }

  /**
   * @param {Event} event
   * @param {Option} option
   */
  function pick(event, option) {
    event.preventDefault();
    close();
    onPick(option.value);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const to =
        event.key === "ArrowDown" ? (active + 1) % options.length : Math.max(active, 0) - 1;
      setOpen(true);
      setChosen(options.at(to)?.value);
    } else if (event.key === "Enter") {
      if (active >= 0) pick(event, options[active]);
      else close();
    } else if (event.key === "Escape" && shown) {
      event.preventDefault();
      close();
    }
  }

  // Keeps the focus in the field, so that the list is still there when the click ends.
  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();

  return html`
    <div class="combobox">
      <${Input} role="combobox" aria-autocomplete="list" aria-expanded=${shown} aria-controls=${id}
        aria-activedescendant=${active >= 0 ? `${id}-${active}` : undefined}
        spellcheck=${false} autocapitalize="off" ...${attributes}
        onChange=${type} onKeyDown=${press} onClick=${() => setOpen(true)} onBlur=${close} />
      <ul id=${id} role="listbox" aria-label="Suggestions" hidden=${!shown} onMouseDown=${keepFocus}>
        ${
          shown &&
          options.map(
            (option, index) => html`
          <li key=${option.value} id="${id}-${index}" role="option" aria-selected=${index === active}
            onClick=${(/** @type {Event} */ event) => pick(event, option)}>
            ${option.view}
          </li>`,
          )
        }
      </ul>
    </div>`;
}
