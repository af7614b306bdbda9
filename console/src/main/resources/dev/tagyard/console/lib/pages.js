import { useMemo } from "../preact.js";
import { useLive } from "./load.js";
import { addressAt, go, redirect, route } from "./route.js";
import { useStore } from "./store.js";
import { useSettled } from "./timing.js";

/** @import { Page } from "../api/types.js" */
/** @import { Loaded } from "./load.js" */

/**
 * @template T
 * @typedef {Loaded<Page<T>> & { number: number, back?: () => void, forward?: () => void }} Pages
 */

/**
 * One live page of a list at a time. The address holds its number.
 * @template T
 * @param {(cursor: string | null, signal: AbortSignal) => Promise<Page<T>>} load
 * @param {unknown[]} inputs compared as JSON
 * @param {string} [param] ends in `page`; for a view that has several lists
 * @returns {Pages<T>}
 */
export function usePages(load, inputs, param = "page") {
  const number = Math.max(1, Number.parseInt(useStore(route).params.get(param) ?? "", 10) || 1);
  const list = JSON.stringify(inputs);
  const cursors = useMemo(() => /** @type {(string | null)[]} */ ([null]), [list]);
  /** @param {number} page */
  const addressOf = (page) => addressAt({ [param]: page > 1 && page });

  const loaded = useLive(
    async (signal) => {
      const { page, reached } = await walk((cursor) => load(cursor, signal), cursors, number);
      if (reached < number && !signal.aborted) redirect(addressOf(reached));
      return page;
    },
    [list, number],
  );

  /** @param {number} page */
  const turn = (page) => () => loaded.loading || go(addressOf(page));
  return {
    ...loaded,
    number,
    back: number > 1 ? turn(number - 1) : undefined,
    forward: loaded.data?.next ? turn(number + 1) : undefined,
  };
}

/**
 * Text that is typed into the address to filter a list, as it stood when typing last paused.
 * @param {string} name
 * @param {string} [pageParam] that of the list
 */
export function useTypedFilter(name, pageParam = "page") {
  const { params } = useStore(route);
  const text = params.get(name)?.trim() ?? "";
  const settled = useSettled(text);
  // Typing clears the page. So this text came with its page, which the last text's list may not have.
  return params.has(pageParam) ? text : settled;
}

/**
 * Goes from the nearest known cursor to a page, or to the last one if the list ends sooner.
 * @template T
 * @param {(cursor: string | null) => Promise<Page<T>>} load
 * @param {(string | null)[]} cursors those of the first pages, which this keeps up to date
 * @param {number} wanted
 */
async function walk(load, cursors, wanted) {
  let last = wanted;
  for (;;) {
    const reached = Math.min(last, cursors.length);
    const page = await filled(load, cursors[reached - 1]);
    if (page.items.length === 0 && reached > 1) {
      last = reached - 1;
    } else {
      cursors.splice(reached, Infinity, ...(page.next ? [page.next] : []));
      if (reached === last || !page.next) return { page, reached };
    }
  }
}

/**
 * The first page from a cursor that has items. The server may send empty ones before it.
 * @template T
 * @param {(cursor: string | null) => Promise<Page<T>>} load
 * @param {string | null} [cursor]
 */
export async function filled(load, cursor = null) {
  let page = await load(cursor);
  while (page.items.length === 0 && page.next) page = await load(page.next);
  return page;
}
