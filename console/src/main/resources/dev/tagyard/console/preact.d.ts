// The types of preact.js, which the server takes from the htm jar.
export { createContext, render } from "preact";
export {
  useContext,
  useEffect,
  useErrorBoundary,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "preact/hooks";
export type View = import("preact").ComponentChildren;
export function html(strings: TemplateStringsArray, ...values: unknown[]): View;
