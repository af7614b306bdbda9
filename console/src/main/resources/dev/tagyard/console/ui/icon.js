import { html } from "../preact.js";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  activity: "M1.5 8h3l2-5 3 10 2-5h3",
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 9h3",
  check: "M3 8.5l3.5 3.5L13 4.5",
  chevron: "M6 3.5L10.5 8 6 12.5",
  clock: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 1.5",
  close: "M4 4l8 8M12 4l-8 8",
  download: "M8 2.5v8M5 7.5l3 3 3-3M2.5 11v2.5h11V11",
  edit: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4l2.5 2.5",
  job: "M2 4l1.3 1.3L5.5 3M8 4.2h6M2 10.5l1.3 1.3 2.2-2.3M8 10.7h6",
  merge: "M4 2v2c0 3 4 3 4 6v4M12 2v2c0 3-4 3-4 6M5.5 11.5L8 14l2.5-2.5",
  minus: "M3.5 8h9",
  move: "M3 2.5V8a2 2 0 002 2h8M10 7l3 3-3 3",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5-8 5z",
  plus: "M8 3.5v9M3.5 8h9",
  restore: "M3 3v3.5h3.5M3.2 6.5A5.2 5.2 0 113 9.5",
  rule: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5L14 14",
  switch: "M5 6l3-3 3 3M5 10l3 3 3-3",
  tag: "M2 2h5.5L14 8.5 8.5 14 2 7.5zM5.2 5.2h.1",
  trash: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M2.5 11v2.5h11V11",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{ name: IconName }} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** @param {{ icon: IconName, label: string, onClick: () => void }} props */
export function IconButton({ icon, label, onClick }) {
  // The second click of a double click may land on the row that took the place of the first.
  const click = (/** @type {MouseEvent} */ event) => event.detail > 1 || onClick();
  return html`
    <button type="button" class="icon-button" aria-label=${label} title=${label} onClick=${click}>
      <${Icon} name=${icon} />
    </button>`;
}
