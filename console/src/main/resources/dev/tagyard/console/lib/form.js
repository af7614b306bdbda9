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

/** Runs what a button or a form does, and knows whether it is under way or has failed. */
export function useAction() {
  const [state, setState] = useState(
    /** @type {{ busy: boolean, error?: Error }} */ ({ busy: false }),
  );

  /** @param {() => unknown} action */
  async function run(action) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: /** @type {Error} */ (error) });
    }
  }

  return { ...state, run };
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

/**
 * Reads a JSON object.
 * @param {string} text
 * @returns {Record<string, unknown>}
 */
export function objectOf(text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
  if (!isObject(value)) throw new Error('This must be a JSON object, such as {"amount": 100}.');
  return value;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * The JSON Merge Patch from one object to another. Sending only what the user changed keeps what
 * others changed meanwhile.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 * @returns {Record<string, unknown>}
 */
export function patchBetween(before, after) {
  const [old, now] = [before, after].map((object) => new Map(Object.entries(object)));
  return Object.fromEntries(
    [...new Set([...old.keys(), ...now.keys()])]
      .map((name) => ({ name, from: old.get(name), to: now.get(name) }))
      .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to))
      .map(({ name, from, to }) => [
        name,
        isObject(from) && isObject(to) ? patchBetween(from, to) : (to ?? null),
      ]),
  );
}
