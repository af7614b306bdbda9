// Just enough of the query language to complete a term and to write one. The server does the parsing.

const TOKEN = /["“”](?:[^"“”\\]|\\.)*["“”]?|[()]|[<>]=?|[^\s()"“”<>]+/g;
const KEYWORD = /^(and|or|not)$/i;
const COMPARISON = /^[<>]=?$/;

/** @typedef {"term" | "operator" | "tag" | "group" | "value"} Wanted `tag` and `group` are arguments */

/**
 * The word at the caret, which may be empty, and what belongs there.
 * @param {string} query
 * @param {number} caret
 */
export function wordAt(query, caret) {
  const tokens = [...query.matchAll(TOKEN)].map(({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  const word = tokens.find(
    ({ text, start, end }) =>
      start < caret && caret <= end && !"()".includes(text) && !COMPARISON.test(text),
  ) ?? { text: "", start: caret, end: caret };
  const [last = "(", beforeLast = ""] = tokens
    .filter(({ end }) => end <= word.start)
    .map(({ text }) => text.toLowerCase())
    .reverse();
  return {
    start: word.start,
    end: word.end,
    prefix: word.text.replace(/^["“”]|["“”]$|\\(["“”\\])/g, "$1"),
    wanted: wantedAfter(beforeLast, last),
  };
}

/**
 * @param {string} beforeLast
 * @param {string} last
 * @returns {Wanted}
 */
function wantedAfter(beforeLast, last) {
  if (last === "(" && beforeLast === "group") return "group";
  if (last === "(" && beforeLast === "only") return "tag";
  if (COMPARISON.test(last)) return "value";
  return last === "(" || KEYWORD.test(last) ? "term" : "operator";
}

/**
 * A name, in quotes if a query needs them.
 * @param {string} name
 */
export function spelled(name) {
  return /[\s()"“”*<>]/.test(name) || KEYWORD.test(name)
    ? `"${name.replace(/["“”\\]/g, "\\$&")}"`
    : name;
}

/**
 * A search's whole condition, as one query.
 * @param {{ q: string, all: string[], none: string[] }} filter
 */
export function queryOf({ q, all, none }) {
  const terms = [...all.map(spelled), ...none.map((name) => `NOT ${spelled(name)}`)];
  return [...(q ? [terms.length > 0 && /\bor\b/i.test(q) ? `(${q})` : q] : []), ...terms].join(
    " AND ",
  );
}
