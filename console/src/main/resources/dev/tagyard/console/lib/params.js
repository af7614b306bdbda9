/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Params */

/**
 * A query string with its `?`, or nothing. A list repeats its name; an unset value is left out.
 * @param {Params} params
 */
export function encodeParams(params) {
  const pairs = Object.entries(params).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter((value) => value || value === 0)
      .map((value) => `${name}=${encodeURIComponent(String(value))}`),
  );
  return pairs.length === 0 ? "" : `?${pairs.join("&")}`;
}
