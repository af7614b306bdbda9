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
    /^when is not a valid condition: .*expected type 'bool'.*/s,
    "the condition must be true or false; compare the value with something",
  ],
  [/^when is not a valid condition:/, "the condition cannot be read:"],
  [
    /give the option split(?:=\S* to read them)?, or split=none.*/s,
    "choose how to read it under “Tags in a cell”",
  ],
  [/give the option column as .*/s, "choose the columns"],
  [/(?:give|correct|leave out) the option /, "check "],
  [/ with the option encoding$/, " under “Encoding”"],
  [/^on\.cause(?:\[\d+\])? /, "a cause "],
  [/out of matches,/, "out of the query,"],
  [/^to, (\S+), is not after from, (\S+);/, "“Until”, $1, is not after “From”, $2;"],
  [/^asOf '(.*)' is not a time;.*/s, "the address has '$1' in place of a time"],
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
