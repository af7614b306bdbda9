// Between an instant and the value of a `datetime-local` field, which is in the user's zone.

const MINUTE_MS = 60_000;

/** @param {Date} time */
function clockOf(time) {
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, -1);
}

/**
 * @param {string} instant
 * @returns {string} to the minute
 */
export function localOf(instant) {
  return clockOf(new Date(instant)).slice(0, "2031-03-01T09:30".length);
}

/**
 * In RFC 3339. Months count in the offset of their start, so it keeps the user's.
 * @param {string} local
 */
export function instantOf(local) {
  const time = new Date(local);
  if (Number.isNaN(time.getTime())) throw new Error("Give a time in the years 1970 to 9999.");
  if (!clockOf(time).startsWith(local)) {
    throw new Error(
      `The clocks skip ${local.replace("T", " ")} in your time zone. Choose another time.`,
    );
  }
  const minutes = -time.getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * MINUTE_MS).toISOString().slice(11, 16);
  return `${clockOf(time)}${minutes < 0 ? "-" : "+"}${offset}`;
}
