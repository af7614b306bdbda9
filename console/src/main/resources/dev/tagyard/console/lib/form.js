import { useState } from "../preact.js";

/**
 * The values of a form. Spread `bind(name)` on a field.
 * @template {Record<string, unknown>} T
 * @param {T} initial
 */
export function useForm(initial) {
  const [values, setValues] = useState(initial);
  /** @param {Partial<T>} some */
  const set = (some) => setValues((old) => ({ ...old, ...some }));
  /** @param {keyof T & string} name */
  const bind = (name) => ({
    name,
    value: values[name],
    onChange: (/** @type {unknown} */ value) => setValues((old) => ({ ...old, [name]: value })),
  });
  return { values, set, bind };
}

/**
 * A form's submit handler.
 * @param {() => unknown} action
 */
export function submitting(action) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
}

/**
 * @param {string} text
 * @param {string} [separator]
 */
export function listOf(text, separator = ",") {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}
