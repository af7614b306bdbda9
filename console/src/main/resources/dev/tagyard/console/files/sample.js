// A look at the top of a CSV file, to offer its headings. Only the server reads it for an import.

const SAMPLE_BYTES = 65_536;
const SEPARATORS = [",", ";", "\t"];
const ROWS_READ = 20;
const ROWS_SHOWN = 3;

/**
 * The headings are the first row that is as full as any, which passes over titles.
 * @param {File} file
 * @param {string} encoding
 */
export async function sampleOf(file, encoding) {
  const text = await textOf(file.slice(0, SAMPLE_BYTES), encoding);
  const [{ rows, widest }] = SEPARATORS.map((separator) => rowsOf(text, separator))
    .map((rows) => ({ rows, widest: commonWidth(rows) }))
    .sort((a, b) => b.widest - a.widest);
  const header = rows.findIndex((row) => filled(row) >= widest);
  if (header < 0) throw new Error("This file is empty.");
  return { headings: rows[header], rows: rows.slice(header + 1, header + 1 + ROWS_SHOWN) };
}

/**
 * Uses FileReader, because with it a byte-order mark beats the encoding, as it does on the server.
 * @param {Blob} bytes
 * @param {string} encoding
 * @returns {Promise<string>}
 */
function textOf(bytes, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(bytes, encoding);
  });
}

/**
 * @param {string} text
 * @param {string} separator
 */
function rowsOf(text, separator) {
  const cell = new RegExp(
    `(?:"((?:[^"]|"")*)"|([^${separator}\\r\\n]*))(${separator}|[\\r\\n]+|$)`,
    "g",
  );
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end !== separator && rows.push([]) > ROWS_READ) break;
  }
  return rows.filter((row) => filled(row) > 0);
}

/**
 * How many cells the median row fills, so that neither a title nor one broken row decides.
 * @param {string[][]} rows
 */
function commonWidth(rows) {
  return rows.map(filled).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
}

/** @param {string[]} row */
function filled(row) {
  return row.filter(Boolean).length;
}
