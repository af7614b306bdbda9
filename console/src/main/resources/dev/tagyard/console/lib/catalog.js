import { useLive, useLoad } from "./load.js";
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
    isPartial: Boolean(data?.next),
  };
}

/** @typedef {ReturnType<typeof useOutline>} Outline */

/**
 * Whether a tag has others under it. In a catalog that is larger than its outline, the server is asked.
 * @param {Outline} outline
 * @param {string} id
 */
export function useHasChildren({ isParent, isPartial }, id) {
  const { tenant } = useWorkspace();
  const asked = useLoad(
    async (signal) => isPartial && tenant.hasChildren(id, signal),
    [isPartial, id],
  );
  return isParent(id) || Boolean(asked.data);
}

/** Whether the caller's role and the tenant's policy allow a new custom tag. */
export function useMayCreateTags() {
  const { tenant, can } = useWorkspace();
  const { data } = useLive(tenant.policy, []);
  return can("tagger") && data !== undefined && data.customTags !== "none";
}
