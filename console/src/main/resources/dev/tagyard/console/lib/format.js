const numbers = new Intl.NumberFormat("en");
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const relative = new Intl.RelativeTimeFormat("en");

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SECONDS_IN = [
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** How ISO 8601 spells `n` of each unit. */
export const DURATION_UNITS = {
  second: "PTnS",
  minute: "PTnM",
  hour: "PTnH",
  day: "PnD",
  week: "PnW",
  month: "PnM",
  year: "PnY",
};

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * @param {number} value
 * @param {string} one
 * @param {string} [many]
 */
export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** @param {number} value */
export function entities(value) {
  return count(value, "entity", "entities");
}

/**
 * In the user's zone.
 * @param {string} time
 */
export function dateTime(time) {
  return moments.format(new Date(time));
}

/** @param {string} time */
export function clockTime(time) {
  return clock.format(new Date(time));
}

/** @param {string} time */
export function day(time) {
  return days.format(new Date(time));
}

/**
 * "in 40 seconds", or "3 days ago".
 * @param {string} time
 */
export function fromNow(time) {
  const seconds = Math.round((Date.parse(time) - Date.now()) / 1000);
  if (seconds === 0) return "now";
  const [unit, size] = SECONDS_IN.find(([, size]) => Math.abs(seconds) >= 1.5 * size) ?? [
    "second",
    1,
  ];
  return relative.format(Math.round(seconds / size), unit);
}

/**
 * A duration of one unit, taken apart. Any other gives undefined.
 * @param {string} iso
 */
export function durationParts(iso) {
  const amount = /\d+/.exec(iso)?.[0];
  const unit = Object.entries(DURATION_UNITS).find(([, form]) => form === iso.replace(/\d+/, "n"));
  return amount && unit ? { amount, unit: unit[0], form: unit[1] } : undefined;
}

/**
 * "7 days" for `P7D`.
 * @param {string} iso
 */
export function duration(iso) {
  const parts = durationParts(iso);
  return parts ? count(Number(parts.amount), parts.unit) : iso;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
