import { changes } from "../lib/changes.js";
import { Emitter, Store } from "../lib/store.js";
import { sleep } from "../lib/timing.js";
import { on, Problem, send } from "./http.js";

/** @import { Params } from "../lib/params.js" */
/** @import { Tenant } from "./client.js" */
/** @import { FeedEvent } from "./types.js" */

const MIN_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 15_000;
/** A stream is then opened again at the head, so that a large import is not read event by event. */
const EVENTS_PER_STREAM = 500;

export const feedStatus = new Store(/** @type {"connecting" | "live" | "lost"} */ ("connecting"));

/** @type {Emitter<FeedEvent[]>} */
export const liveEvents = new Emitter();

/** Counts the streams opened. Each starts at the head, so events before it may have been missed. */
export const streamsOpened = new Store(0);

/**
 * Follows a tenant's events until the signal aborts.
 * @param {Tenant} tenant
 * @param {AbortSignal} signal
 */
export async function follow(tenant, signal) {
  feedStatus.set("connecting");
  let pause = MIN_PAUSE_MS;
  while (!signal.aborted) {
    try {
      await readStream(tenant, signal);
      pause = MIN_PAUSE_MS;
    } catch {
      if (!signal.aborted) feedStatus.set("lost");
      pause = Math.min(2 * pause, MAX_PAUSE_MS);
    }
    await sleep(pause);
  }
}

/**
 * Uses fetch, because EventSource cannot send a key.
 * @param {Tenant} tenant
 * @param {AbortSignal} signal
 */
async function readStream(tenant, signal) {
  const { body } = await send("GET", `${tenant.path}/events`, {
    params: { after: "head" },
    headers: { Accept: "text/event-stream" },
    signal,
  });
  if (!body) return;
  feedStatus.set("live");
  streamsOpened.set(streamsOpened.value + 1);
  changes.emit("heard");

  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let count = 0; count < EVENTS_PER_STREAM;) {
    const { value, done } = await reader.read();
    if (done) return;
    const messages = (unfinished + value).split("\n\n");
    unfinished = messages.pop() ?? "";
    const events = messages.flatMap(eventsIn);
    if (events.length > 0) {
      count += events.length;
      liveEvents.emit(events);
      changes.emit("heard");
    }
  }
  await reader.cancel();
}

/**
 * @param {string} message
 * @returns {FeedEvent[]} none for a heartbeat
 */
function eventsIn(message) {
  const lines = message.split("\n");
  const data = lines
    .filter((line) => line.startsWith("data:"))
    .map((line) => JSON.parse(line.slice("data:".length)));
  if (lines.includes("event: problem")) throw new Problem(data[0]);
  return data;
}

/**
 * How many events the tenant has had.
 * @param {Tenant} tenant
 * @param {AbortSignal} [signal]
 */
export async function headOf(tenant, signal) {
  return sequenceOf((await tenant.read("events", { after: "head" }, signal)).head);
}

/** @param {string} position a sequence, a dash and a mark */
function sequenceOf(position) {
  return Number.parseInt(position, 10);
}

/**
 * Those of the tenant's last `count` events that pass a filter, newest first.
 * @param {Tenant} tenant
 * @param {number} count at most 1,000
 * @param {Params} filter
 * @param {AbortSignal} signal
 */
export async function recentEvents(tenant, count, filter, signal) {
  const head = await headOf(tenant, signal);

  /** @param {number | "oldest"} start */
  async function readFrom(start) {
    /** @type {FeedEvent[]} */
    const events = [];
    let after = String(start);
    do {
      const page = await tenant.read("events", { ...filter, after, limit: count }, signal);
      events.push(...page.items);
      after = page.next;
    } while (sequenceOf(after) < head);
    return events.reverse();
  }

  return readFrom(head > count ? head - count : "oldest").catch(
    on("cursor-expired", () => readFrom("oldest")),
  );
}
