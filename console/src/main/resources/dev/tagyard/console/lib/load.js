import { useLayoutEffect, useState } from "../preact.js";
import { keepFresh } from "./changes.js";

/** @import { Page } from "../api/types.js" */

/**
 * @template T
 * @typedef {object} Loaded
 * @property {T} [data] while new inputs load, still that of the old ones
 * @property {Error} [error]
 * @property {boolean} loading
 * @property {() => void} retry
 */

/**
 * @template T
 * @typedef {Loaded<Page<T>> & { number: number, back?: () => void, forward?: () => void }} Pages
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
 * One live page of a list at a time. New inputs lead back to the first.
 * @template T
 * @param {(cursor: string | null, signal: AbortSignal) => Promise<Page<T>>} load
 * @param {unknown[]} inputs compared as JSON
 * @returns {Pages<T>}
 */
export function usePages(load, inputs) {
  const list = JSON.stringify(inputs);
  const [trail, setTrail] = useState({ list, cursors: /** @type {string[]} */ ([]) });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const cursor = cursors.at(-1) ?? null;

  const loaded = useLive(
    async (signal) => {
      let page = await load(cursor, signal);
      while (page.items.length === 0 && page.next) page = await load(page.next, signal);
      return page;
    },
    [list, cursor],
  );

  const next = loaded.data?.next;
  /** @param {string[]} to */
  const turn = (to) => () => loaded.loading || setTrail({ list, cursors: to });
  return {
    ...loaded,
    number: cursors.length + 1,
    back: cursor ? turn(cursors.slice(0, -1)) : undefined,
    forward: next ? turn([...cursors, next]) : undefined,
  };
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
