// Just enough of the query language to complete a name. The server does the parsing.

const TOKEN = /"(?:[^"\\]|\\.)*"?|[()]|[^\s()"]+/g;
const KEYWORD = /^(and|or|not)$/i;

/**
 * The word at the caret, which may be empty, and whether an operator or a name belongs there.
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
    ({ text, start, end }) => start < caret && caret <= end && !"()".includes(text),
  ) ?? { text: "", start: caret, end: caret };
  const before = tokens.findLast(({ end }) => end <= word.start)?.text ?? "(";
  return {
    start: word.start,
    end: word.end,
    prefix: word.text.replace(/^"|"$|\\(["\\])/g, "$1"),
    wantsOperator: before !== "(" && !KEYWORD.test(before),
  };
}

/**
 * A tag's name, in quotes if a query needs them.
 * @param {string} name
 */
export function spelled(name) {
  return /[\s()"]/.test(name) || KEYWORD.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name;
}
