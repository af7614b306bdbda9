import { useEffect, useState } from "../preact.js";
import { changes } from "./changes.js";

const TYPING_PAUSE_MS = 150;

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Text as it stood when typing last paused.
 * @param {string} text
 */
export function useSettled(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/**
 * Renders the component again at this interval.
 * @param {number} ms
 */
export function useTicks(ms) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/**
 * Has the page load its data again at this interval, for what changes without an event.
 * @param {number} ms
 */
export function usePolling(ms) {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || changes.emit("heard"), ms);
    return () => clearInterval(timer);
  }, [ms]);
}
