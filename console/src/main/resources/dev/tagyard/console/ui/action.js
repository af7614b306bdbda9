import { useLayoutEffect, useRef, useState } from "../preact.js";
import { notifyFailure } from "./notices.js";

/**
 * Runs what a button or a form does, and knows whether it is under way or has failed. If its form
 * has closed by then, a failure becomes a notice.
 * @param {string} name what such a notice calls it
 */
export function useAction(name) {
  const [state, setState] = useState(
    /** @type {{ busy: boolean, error?: Error }} */ ({ busy: false }),
  );
  const live = useRef({ running: false, mounted: true }).current;
  useLayoutEffect(() => () => void (live.mounted = false), []);

  /** @param {() => unknown} action */
  async function run(action) {
    if (live.running) return;
    live.running = true;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (failure) {
      const error = /** @type {Error} */ (failure);
      if (live.mounted) setState({ busy: false, error });
      else notifyFailure(error, name);
    }
    live.running = false;
  }

  return { ...state, run };
}
