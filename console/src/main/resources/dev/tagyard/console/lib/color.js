/** Offered when a tag is made. */
export const PALETTE = [
  "#d73a4a",
  "#f0883e",
  "#f2cc60",
  "#2da44e",
  "#7ee0c3",
  "#0969da",
  "#a5d6ff",
  "#8250df",
  "#f9a8d4",
  "#57606a",
];

/**
 * White where that has WCAG 2's contrast of 4.5 to 1 with a colour. Elsewhere, black has.
 * @param {string} hex as `#rrggbb`
 */
export function inkOn(hex) {
  const [red, green, blue] = [1, 3, 5]
    .map((at) => parseInt(hex.slice(at, at + 2), 16) / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  return 1.05 / (luminance + 0.05) >= 4.5 ? "#fff" : "#000";
}
