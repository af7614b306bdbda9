// How a tag, an entity and a time look, wherever they appear.

import { entityPath } from "../api/client.js";
import { Problem } from "../api/http.js";
import { inkOn } from "../lib/color.js";
import { fromNow } from "../lib/format.js";
import { useLoad } from "../lib/load.js";
import { isTagId } from "../lib/names.js";
import { useTicks } from "../lib/timing.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";

/** @import { Brief, EntityRef } from "../api/types.js" */

const NEAR_MS = 180_000;

/** @param {{ tag: Pick<Brief, "label" | "color"> }} props */
export function Chip({ tag: { label, color } }) {
  // An object is set through the CSSOM, which the page's policy allows.
  const style = color ? { background: color, color: inkOn(color) } : {};
  return html`<span class="chip" dir="auto" style=${style} title=${label}>${label}</span>`;
}

/** @param {{ tag: Brief }} props */
export function TagLink({ tag }) {
  const { link } = useWorkspace();
  return html`<a class="tag-link" href=${link("explore", { all: tag.id })}><${Chip} tag=${tag} /></a>`;
}

/**
 * What to call a tag that an address or a rule names, perhaps by its id.
 * @param {{ named: string }} props
 */
export function TagLabel({ named }) {
  const { tenant } = useWorkspace();
  const { data, error } = useLoad(
    async (signal) => (isTagId(named) ? (await tenant.tag(named, signal)).label : named),
    [named],
  );
  if (error)
    return error instanceof Problem && error.code === "not-found" ? "a deleted tag" : named;
  return data ?? (isTagId(named) ? "…" : named);
}

/** @param {{ entity: EntityRef }} props */
export function EntityLink({ entity }) {
  const { link } = useWorkspace();
  return html`
    <a class="entity" href=${link(entityPath(entity))}><span>${entity.type}</span> <bdi>${entity.id}</bdi></a>`;
}

/** @param {{ at: string }} props */
export function Time({ at }) {
  useTicks(Math.abs(Date.parse(at) - Date.now()) < NEAR_MS ? 1000 : 30_000);
  return html`<time datetime=${at} title=${new Date(at).toLocaleString()}>${fromNow(at)}</time>`;
}
