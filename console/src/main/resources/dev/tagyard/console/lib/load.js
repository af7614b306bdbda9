import { useLayoutEffect, useState } from "../preact.js";
import { keepFresh } from "./changes.js";

/**
 * @template T
 * @typedef {object} Loaded
 * @property {T} [data] while new inputs load, still that of the old ones
 * @property {Error} [error]
 * @property {boolean} loading
 * @property {() => void} retry
 */

/**
 * Loads data whenever `inputs` change, and keeps it up to date as the tenant changes.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs compared as JSON
 */
export function useLive(load, inputs) {
  return useLoader(load, inputs, keepFresh);
}

/**
 * Loads data whenever `inputs` change.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs compared as JSON
 */
export function useLoad(load, inputs) {
  return useLoader(load, inputs, (run) => run());
}

/**
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {(run: () => Promise<void>, signal: AbortSignal) => void} schedule
 * @returns {Loaded<T>}
 */
function useLoader(load, inputs, schedule) {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState(
    /** @type {{ of?: string, data?: T, error?: Error }} */ ({}),
  );
  const of = JSON.stringify([attempt, inputs]);

  useLayoutEffect(() => {
    const stop = new AbortController();
    /** @type {T | undefined} */
    let data;
    schedule(async () => {
      let error;
      try {
        data = await load(stop.signal);
      } catch (failure) {
        error = /** @type {Error} */ (failure);
      }
      if (!stop.signal.aborted) setResult({ of, data, error });
    }, stop.signal);
    return () => stop.abort();
  }, [of]);

  const loading = result.of !== of;
  return {
    data: result.data,
    error: loading ? undefined : result.error,
    loading,
    retry: () => setAttempt(attempt + 1),
  };
}
