import { parseExactly } from "../lib/json.js";
import { encodeParams } from "../lib/params.js";
import { credentials, keyWanted } from "./key.js";
import { inFormWords } from "./wording.js";

/** @import { Params } from "../lib/params.js" */

/**
 * @typedef {object} Options
 * @property {Params} [params]
 * @property {unknown} [body] sent as JSON, unless it is a file
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {boolean} [exact] for a reply that holds the user's own JSON, whose numbers must not be rounded
 */

/** A refusal by the server, or a failure to reach it. */
export class Problem extends Error {
  /** @param {{ code: string, detail: string, position?: number }} problem */
  constructor({ code, detail, position }) {
    super(inFormWords(detail));
    this.code = code;
    this.position = position;
  }

  /** @param {string} method */
  static unreachable(method) {
    const doubt = method === "GET" ? "" : " If it got the request, that may have been carried out.";
    return new Problem({ code: "unreachable", detail: `The server cannot be reached.${doubt}` });
  }
}

/**
 * Reads a failed reply, and asks for a key if that is what it wants.
 * @param {number} status
 * @param {string} body
 */
export function refusal(status, body) {
  if (status === 401) keyWanted.set(true);
  try {
    return new Problem(JSON.parse(body));
  } catch {
    return new Problem({ code: "unexpected", detail: `The server answered ${status}.` });
  }
}

/**
 * @param {string} path relative to the page, so that a proxy may serve both under a prefix
 * @param {Params} [params]
 */
export function urlOf(path, params = {}) {
  // The browser would resolve such a segment, and so send the call to another route.
  if (path.split("/").some((segment) => segment === "." || segment === "..")) {
    throw new Problem({ code: "invalid-request", detail: "No name or id can be . or .." });
  }
  return `v1/${path}${encodeParams(params)}`;
}

/**
 * Gives a successful reply, or throws a {@link Problem}.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
export async function send(method, path, { params, body, headers, signal } = {}) {
  const response = await fetch(urlOf(path, params), {
    method,
    signal,
    cache: "no-store",
    headers: {
      ...credentials(),
      ...(body !== undefined && { "Content-Type": "application/json" }),
      ...headers,
    },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => Promise.reject(Problem.unreachable(method)));
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} the reply's JSON
 */
export async function call(method, path, options) {
  const response = await send(method, path, options);
  if (response.status === 204) return null;
  return options?.exact ? parseExactly(await response.text()) : response.json();
}

/**
 * Makes a failure with this code into a value.
 * @template T
 * @param {string} code
 * @param {() => T} instead
 * @returns {(error: unknown) => T}
 */
export function on(code, instead) {
  return (error) => {
    if (error instanceof Problem && error.code === code) return instead();
    throw error;
  };
}
