import { Tenant } from "../api/client.js";
import { on } from "../api/http.js";

/** @import { Owner } from "../api/owner.js" */
/** @import { NewRule } from "../api/types.js" */

/**
 * Fails if a rule could never apply its tag as things stand. The server would save it, since a
 * program may put the tags right afterwards; a person should be told now.
 * @param {Owner} owner
 * @param {NewRule} rule
 */
export async function requireApplicable(owner, rule) {
  /** @param {string | null | undefined} name */
  const find = (name) => (name ? owner.tag(name).catch(on("not-found", () => null)) : null);
  const [applied, trigger, policy] = await Promise.all([
    find(rule.apply),
    find(rule.on?.gained ?? rule.on?.lost),
    owner instanceof Tenant ? owner.policy() : null,
  ]);
  if (applied?.archived) {
    throw new Error(
      `This rule could never apply: ${applied.label} is archived. Restore it, or choose another tag.`,
    );
  }

  const limits = [
    { of: "the rule", types: rule.entityTypes.map((type) => type.toLowerCase()) },
    { of: "the policy", types: policy?.entityTypes ?? [] },
    ...[applied, trigger].map((tag) => ({ of: tag?.label, types: tag?.entityTypes ?? [] })),
  ].filter(({ types }) => types.length > 0);
  /** @param {string} type */
  const suitsAll = (type) => limits.every(({ types }) => types.includes(type));
  if (limits.length > 0 && !limits[0].types.some(suitsAll)) {
    const reasons = limits.map(({ of, types }) => `${of} is for ${types.join(" or ")}`);
    throw new Error(`This rule could never apply: ${reasons.join(", and ")}.`);
  }
}
