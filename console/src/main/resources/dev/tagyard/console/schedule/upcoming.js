/** @import { Tenant } from "../api/client.js" */
/** @import { Page, Tagging } from "../api/types.js" */
/** @import { Params } from "../lib/params.js" */
/** @typedef {"start" | "end"} Edge */
/** @typedef {{ edge: Edge, at: string, tagging: Tagging }} Moment */
/** @typedef {{ edge: Edge, cursor: string | null, shown: number }} Place a page of one list, and how much of it was shown */
/** @typedef {{ edges: Edge[], filter: Params, cursor: string | null }} Request */

const PAGE_SIZE = 40;

/**
 * A page of what starts and ends next.
 * @param {Tenant} tenant
 * @param {Request} request
 * @param {AbortSignal} signal
 */
export async function upcoming(tenant, request, signal) {
  let page = await merged(tenant, request, signal);
  while (page.next && page.items.length < PAGE_SIZE) {
    const more = await merged(tenant, { ...request, cursor: page.next }, signal);
    page = { items: [...page.items, ...more.items], next: more.next };
  }
  return page;
}

/**
 * The API lists starts and ends apart. This merges a page of each, up to where the first one that
 * has a next page runs out.
 * @param {Tenant} tenant
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Page<Moment>>}
 */
async function merged(tenant, { edges, filter, cursor }, signal) {
  /** @type {{ from: string, places: Place[] }} */
  const { from, places } = cursor
    ? JSON.parse(cursor)
    : {
        from: new Date().toISOString(),
        places: edges.map((edge) => ({ edge, cursor: null, shown: 0 })),
      };

  const lists = await Promise.all(
    places.map(async (place) => {
      const { edge, cursor, shown } = place;
      const page = await tenant.taggings(
        { ...filter, by: edge, from, cursor, limit: PAGE_SIZE },
        signal,
      );
      const moments = page.items.slice(shown).map((tagging) => momentOf(edge, tagging));
      return { place, moments, next: page.next };
    }),
  );

  const horizon = Math.min(
    ...lists.filter(({ next }) => next).map(({ moments }) => timeOf(moments.at(-1))),
  );
  /** @param {Moment} moment */
  const isDue = (moment) => timeOf(moment) <= horizon;

  const rest = lists.flatMap(({ place, moments, next }) => {
    const due = moments.filter(isDue).length;
    if (due < moments.length) return [{ ...place, shown: place.shown + due }];
    return next ? [{ ...place, cursor: next, shown: 0 }] : [];
  });
  return {
    items: lists
      .flatMap(({ moments }) => moments.filter(isDue))
      .sort((a, b) => timeOf(a) - timeOf(b)),
    next: rest.length > 0 ? JSON.stringify({ from, places: rest }) : null,
  };
}

/**
 * @param {Edge} edge
 * @param {Tagging} tagging
 */
function momentOf(edge, tagging) {
  return { edge, tagging, at: String(edge === "start" ? tagging.startsAt : tagging.endsAt) };
}

/** @param {Moment} [moment] none stands for an empty page, past which nothing is known */
function timeOf(moment) {
  return moment ? Date.parse(moment.at) : -Infinity;
}
