// JSON that belongs to the user: a state, or a tagging's metadata.

/** @typedef {Record<string, unknown>} JsonObject */

/** TypeScript's library does not have these yet. */
const RAW =
  /** @type {{ rawJSON?: (text: string) => object, isRawJSON?: (it: unknown) => boolean }} */ (
    JSON
  );

const DIGITS_IN_A_DOUBLE = 15;

/**
 * Reads JSON so that `JSON.stringify` gives each number back as it was written.
 * @param {string} text
 */
export function parseExactly(text) {
  return JSON.parse(
    text,
    (_, value, /** @type {{ source?: string } | undefined} */ context = {}) => {
      if (typeof value !== "number" || context.source === String(value)) return value;
      if (RAW.rawJSON && context.source) return RAW.rawJSON(context.source);
      if (Number(value.toPrecision(DIGITS_IN_A_DOUBLE)) === value && Math.abs(value) < 2 ** 53)
        return value;
      throw new Error("This browser would round a long number here. Use a newer one.");
    },
  );
}

/**
 * Reads a JSON object that the user typed.
 * @param {string} text
 * @returns {JsonObject}
 */
export function objectOf(text) {
  let value;
  try {
    value = parseExactly(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const line = /line \d+/.exec(error.message);
    throw new Error(
      `This is not JSON${line ? `, at ${line}` : ""}. Check the double quotes, commas and brackets.`,
      { cause: error },
    );
  }
  if (!isObject(value)) throw new Error('This must be a JSON object, such as {"amount": 100}.');
  return value;
}

/**
 * @param {unknown} value
 * @returns {value is JsonObject}
 */
export function isObject(value) {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !RAW.isRawJSON?.(value)
  );
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
