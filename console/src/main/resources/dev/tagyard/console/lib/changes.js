import { Emitter } from "./store.js";

/**
 * Says that what is on the page may be out of date: the user has `written` something, or the
 * console has `heard` of an event.
 * @type {Emitter<"written" | "heard">}
 */
export const changes = new Emitter();

const MIN_REST_MS = 1000;
/** The rest after a load, as a multiple of the time that it took. */
const REST_FACTOR = 4;

/**
 * Runs `load` now and after each change, one run at a time. It answers the user's own writes at
 * once, and rests between others, so that an open console is a small load on a busy tenant.
 * @param {() => Promise<void>} load
 * @param {AbortSignal} signal
 */
export function keepFresh(load, signal) {
  let running = false;
  let restUntil = 0;
  let timer = 0;
  /** @type {"written" | "heard" | null} */
  let waiting = null;

  async function run() {
    const began = performance.now();
    waiting = null;
    running = true;
    await load();
    running = false;
    restUntil = began + Math.max(MIN_REST_MS, (1 + REST_FACTOR) * (performance.now() - began));
    plan();
  }

  function plan() {
    clearTimeout(timer);
    if (waiting && !running && !signal.aborted) {
      timer = setTimeout(run, waiting === "written" ? 0 : restUntil - performance.now());
    }
  }

  const stopListening = changes.listen((change) => {
    if (waiting !== "written") waiting = change;
    plan();
  });
  signal.addEventListener("abort", () => {
    stopListening();
    clearTimeout(timer);
  });
  run();
}
