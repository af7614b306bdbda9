import { useLive } from "./load.js";
import { useWorkspace } from "./workspace.js";

const READ = 1000;

/** The shape of the catalog, as far as its first tags show it. */
export function useOutline() {
  const { tenant } = useWorkspace();
  const { data } = useLive((signal) => tenant.tags({ archived: true, limit: READ }, signal), []);
  const tags = data?.items ?? [];
  const parents = new Set(tags.map(({ parent }) => parent?.id));
  return {
    groups: [...new Set(tags.flatMap(({ group }) => group ?? []))],
    archivedParents: tags
      .filter(({ id, archived }) => archived && parents.has(id))
      .map(({ id }) => id),
    /** Whether it lists some tags, but only system tags that the tenant has yet to use. */
    isUntouched:
      !data?.next &&
      tags.some(({ archived }) => !archived) &&
      tags.every(({ kind, entities, pending }) => kind === "system" && !entities && !pending),
    isParent: (/** @type {string} */ id) => parents.has(id),
    /** In a larger catalog any tag may, and opening it shows whether it does. */
    mayHaveChildren: (/** @type {string} */ id) => Boolean(data?.next) || parents.has(id),
  };
}

/** @typedef {ReturnType<typeof useOutline>} Outline */

/** Whether the caller's role and the tenant's policy allow a new custom tag. */
export function useMayCreateTags() {
  const { tenant, can } = useWorkspace();
  const { data } = useLive(tenant.policy, []);
  return can("tagger") && data !== undefined && data.customTags !== "none";
}
