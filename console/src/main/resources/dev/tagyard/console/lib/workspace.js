import { system, Tenant } from "../api/client.js";
import { createContext, useContext } from "../preact.js";
import { addressOf } from "./route.js";

/** @import { Caller, Role, Tag } from "../api/types.js" */
/** @import { Params } from "./params.js" */
/** @typedef {ReturnType<typeof workspaceOf>} Workspace */

/** Each may do all that the ones before it may. */
const ROLES = ["reader", "tagger", "writer", "admin"];

export const WorkspaceContext = createContext(/** @type {Workspace | null} */ (null));

/**
 * A tenant, and what the caller may do in it. The server decides; this only hides controls.
 * @param {Caller} caller
 * @param {string} tenantId
 */
export function workspaceOf(caller, tenantId) {
  const tenant = new Tenant(tenantId);
  return {
    caller,
    tenant,
    /** @param {Tag} tag */
    ownerOf: (tag) => (tag.kind === "custom" ? tenant : system),
    /** @param {Role} role */
    can: (role) => ROLES.indexOf(caller.role) >= ROLES.indexOf(role),
    runsSystem: runsSystem(caller),
    /** @type {(path: string, params?: Params) => string} */
    link: (path, params) => addressOf(tenantId, path, params),
  };
}

/** @param {Caller} caller */
export function runsSystem(caller) {
  return caller.role === "admin" && caller.tenants.includes("*");
}

export function useWorkspace() {
  return /** @type {Workspace} */ (useContext(WorkspaceContext));
}
