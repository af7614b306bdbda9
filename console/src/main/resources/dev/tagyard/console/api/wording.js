// The server words a refusal for a programmer. These put it in the words of the console's forms.

import { capitalised, dateTime, duration } from "../lib/format.js";

/** @type {Record<string, string>} */
const FIELDS = {
  activateAfter: "a delay of",
  activeFor: "a duration of",
  startsAt: "the start",
  endsAt: "the end",
  onEnd: "“At its end”",
  entityTypes: "“Entity types”",
  customTags: "“Custom tags” in the policy",
  singleValued: "“Keys with one value”",
  maxTags: "“Most tags”",
  maxTagsPerEntity: "“Most tags on an entity”",
  maxTaggingsPerEntity: "“Most taggings on an entity”",
  "on.cause": "a cause",
  "date-format": "date format",
  "header-line": "“Header on line”",
  entity_id: "“Entity id”",
  entity_type: "“Entity type”",
  applied_at: "“Applied at”",
  starts_at: "“Starts at”",
  ends_at: "“Ends at”",
  on_end: "“At its end”",
};

/**
 * Phrases that hold a parser's message, or a field whose name is also a plain word.
 * @type {[RegExp, string][]}
 */
const PHRASES = [
  [
    /^when is not a valid condition: .*undeclared reference to '(\w+)'.*/s,
    "the condition does not know “$1”; a field of the state is written state.$1",
  ],
  [
    /^when is not a valid condition: .*no matching overload.*/s,
    "the condition uses a value of the wrong kind, such as text in place of a number",
  ],
  [
    /^when is not a valid condition: .*(?:input|missing .* at) '<EOF>'.*/s,
    "the condition is not finished; check its end, its quotes and its brackets",
  ],
  [
    /^when is not a valid condition: .*?(?:input|error at:|missing .* at) '(.+?)'(?: expecting.*)?$/s,
    "the condition cannot be read at “$1”",
  ],
  [
    /give the option split(?:=\S* to read them)?, or split=none.*/s,
    "say so under “Tags in a cell”",
  ],
  [/give the option column as .*/s, "choose the columns"],
  [/(?:give|correct|leave out) the option /, "check "],
  [/ with the option encoding$/, " under “Encoding”"],
  [/^asOf /, "the time "],
  [/^when /, "the condition "],
  [/^in matches,/, "in the query,"],
  [/give it when, matches or on$/, "give it a condition, a query or a trigger"],
  [/^since /, "the time "],
  [/^types /, "“Event types” "],
  [/^url /, "the URL "],
  [/^color /, "the colour "],
];

/** Quoted text is the user's own, and is matched only so that it is passed over. */
const WORD = /(?<!\w)(?:'.*?'|".*?")(?!\w)|[^\s,;()]+/g;
const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const DURATION = /^PT?\d[\dYMWDTHS]*$/;

/** @param {string} detail */
export function inFormWords(detail) {
  const [phrase, words] = PHRASES.find(([pattern]) => pattern.test(detail)) ?? [/^/, ""];
  const text = detail.replace(phrase, words).replace(WORD, (word) => {
    if (INSTANT.test(word)) return dateTime(word);
    if (DURATION.test(word)) return duration(word);
    return Object.hasOwn(FIELDS, word) ? FIELDS[word] : word;
  });
  return capitalised(text);
}
