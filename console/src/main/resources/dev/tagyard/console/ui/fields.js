import { DURATION_UNITS, durationParts } from "../lib/format.js";
import { html, useState } from "../preact.js";
import { Icon } from "./icon.js";

/** @import { View } from "../preact.js" */
/** @typedef {{ name?: string, value: string, onChange: (value: string) => void }} Bound */
/** @typedef {Event & { currentTarget: HTMLInputElement }} FieldEvent */

/** The form of a tenant's and a rule's name. */
export const SLUG = {
  pattern: "[a-z0-9][a-z0-9_.\\-]{0,63}",
  title: "Up to 64 lower-case letters, digits, _, - and ., starting with a letter or digit",
};

const WHOLE_AMOUNT = {
  pattern: "[0-9]{1,9}",
  title: "A whole number. For 1.5 days, give 36 hours.",
};

/**
 * The browser cannot say what is wrong with a field that is folded away.
 * @param {FieldEvent} event
 */
function unfold(event) {
  event.currentTarget.closest("details")?.setAttribute("open", "");
}

/** @param {(value: string) => void} onChange */
function valueTo(onChange) {
  return (/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value);
}

/** @param {{ label: string, hint?: View, children: View }} props */
export function Field({ label, hint, children }) {
  return html`
    <label class="field">
      <span>${label}</span>
      ${children}
      ${hint && html`<small>${hint}</small>`}
    </label>`;
}

/** @param {Bound} props and any attribute of an input */
export function Input({ onChange, ...attributes }) {
  return html`<input autocomplete="off" ...${attributes} onInput=${valueTo(onChange)} onInvalid=${unfold} />`;
}

/** @param {Bound} props and any attribute of a text area */
export function Code({ onChange, ...attributes }) {
  return html`<textarea spellcheck=${false} ...${attributes} onInput=${valueTo(onChange)} />`;
}

/** @param {Bound & { options: Record<string, string> | [string, string][] }} props labels by value */
export function Select({ onChange, options, ...attributes }) {
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  return html`
    <select ...${attributes} onChange=${valueTo(onChange)}>
      ${pairs.map(([value, label]) => html`<option key=${value} value=${value}>${label}</option>`)}
    </select>`;
}

/** @param {{ name?: string, value: unknown, onChange: (value: boolean) => void, children: View }} props */
export function Checkbox({ name, value, onChange, children }) {
  const change = (/** @type {FieldEvent} */ event) => onChange(event.currentTarget.checked);
  return html`
    <label class="checkbox">
      <input type="checkbox" name=${name} checked=${Boolean(value)} onChange=${change} />
      ${children}
    </label>`;
}

/** @param {Bound & { label: string }} props */
export function SearchField({ label, ...bound }) {
  return html`
    <div class="search">
      <${Icon} name="search" />
      <${Input} type="search" aria-label=${label} placeholder=${label} ...${bound} />
    </div>`;
}

/**
 * An ISO 8601 duration as an amount and a unit, or empty. One that mixes units is edited as text.
 * @param {Bound & { required?: boolean }} props
 */
export function Duration({ name, value, onChange, required }) {
  const [parts] = useState(durationParts(value));
  const [mixed] = useState(value !== "" && !parts);
  const [{ amount, form }, setTyped] = useState({
    amount: parts?.amount ?? "",
    form: parts?.form ?? DURATION_UNITS.day,
  });
  if (mixed) return html`<${Input} name=${name} value=${value} onChange=${onChange} />`;

  /** @param {{ amount?: string, form?: string }} changed */
  function change(changed) {
    const typed = { amount, form, ...changed };
    setTyped(typed);
    onChange(typed.amount && typed.form.replace("n", typed.amount));
  }
  const units = Object.entries(DURATION_UNITS).map(([unit, iso]) => [iso, `${unit}s`]);
  return html`
    <span class="joined">
      <${Input} inputmode="numeric" ...${WHOLE_AMOUNT} name=${name} required=${required} value=${amount}
        onChange=${(/** @type {string} */ amount) => change({ amount })} />
      <${Select} aria-label="Unit" name="${name}Unit" options=${units} value=${form}
        onChange=${(/** @type {string} */ form) => change({ form })} />
    </span>`;
}
