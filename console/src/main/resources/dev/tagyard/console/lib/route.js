import { encodeParams } from "./params.js";
import { Store } from "./store.js";

/** @import { Params } from "./params.js" */

/** The address after `#/`: a tenant, a view, the rest of the path, and parameters. */
export const route = new Store(current());

addEventListener("hashchange", () => route.set(current()));

function current() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [tenant, view = "", ...rest] = path.split("/").map(decoded);
  return { path, tenant, view, rest, params: new URLSearchParams(query.join("?")) };
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/**
 * @param {string} tenant
 * @param {string} path already encoded
 * @param {Params} [params]
 */
export function addressOf(tenant, path, params = {}) {
  return `#/${encodeURIComponent(tenant)}/${path}${encodeParams(params)}`;
}

/** @param {string} address */
export function go(address) {
  history.pushState(null, "", address);
  route.set(current());
}

/**
 * Like {@link go}, but leaves no step for the Back button.
 * @param {string} address
 */
export function redirect(address) {
  history.replaceState(null, "", address);
  route.set(current());
}

/**
 * This address, with some parameters changed.
 * @param {Params} changed
 */
export function addressAt(changed) {
  const { path, params } = route.value;
  const kept = Object.fromEntries([...params.keys()].map((name) => [name, params.getAll(name)]));
  return `#/${path}${encodeParams({ ...kept, ...changed })}`;
}

/**
 * This address, with some filters changed. Its lists start again at their first pages.
 * @param {Params} changed
 */
export function addressWith(changed) {
  const pages = [...route.value.params.keys()].filter((name) => name.endsWith("page"));
  return addressAt({ ...Object.fromEntries(pages.map((name) => [name, null])), ...changed });
}

/**
 * Spread on a field whose value is a parameter of the address.
 * @param {string} name
 */
export function bindParam(name) {
  return {
    name,
    value: route.value.params.get(name) ?? "",
    onChange: (/** @type {string | boolean} */ value) => redirect(addressWith({ [name]: value })),
  };
}
