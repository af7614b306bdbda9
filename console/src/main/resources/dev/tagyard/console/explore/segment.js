import { on } from "../api/http.js";
import { useForm } from "../lib/form.js";
import { entities } from "../lib/format.js";
import { isTagId } from "../lib/names.js";
import { useLoad } from "../lib/load.js";
import { useWorkspace } from "../lib/workspace.js";
import { html } from "../preact.js";
import { requireApplicable } from "../rules/applicable.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Input, SLUG } from "../ui/fields.js";
import { watchJobs } from "../ui/jobs.js";
import { Await } from "../ui/states.js";
import { TagInput } from "../ui/tag-input.js";
import { queryOf } from "./query.js";

/** @import { Tenant } from "../api/client.js" */
/** @import { Filter } from "./filters.js" */

/**
 * Saves a search as a rule that keeps a tag on whatever matches.
 * @param {{ filter: Filter, total: number }} props
 */
export function SaveSegment({ filter, total }) {
  const { tenant } = useWorkspace();
  const { values, bind } = useForm({ tag: "", name: "" });
  const proposed = values.tag
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 64);
  const query = useLoad(async (signal) => {
    /** @param {string[]} tags */
    const named = (tags) => Promise.all(tags.map((tag) => nameOf(tenant, tag, signal)));
    return queryOf({ q: filter.q, all: await named(filter.all), none: await named(filter.none) });
  }, []);

  async function save() {
    const rule = {
      name: values.name || (proposed ?? ""),
      entityTypes: filter.type,
      matches: query.data,
      apply: values.tag,
    };
    await requireApplicable(tenant, rule);
    const job = await tenant.createRule(rule);
    watchJobs(tenant, [job], {
      doing: `Tagging ${values.tag}`,
      done: `Saved the segment ${values.tag}`,
    });
  }

  return html`
    <${Dialog} title="Save as a segment" action="Save" ready=${Boolean(query.data)} onSubmit=${save}>
      <${Await} of=${query}>
        <p class="callout rule">
          A rule keeps the tag on every ${filter.type.join(" or ") || "entity"} that matches <code>${query.data}</code>:${" "}
          <strong>${entities(total)}</strong> now.
        </p>
      <//>
      <div class="columns">
        <${Field} label="Tag" hint="A new name, or a tag that you have."><${TagInput} required placeholder="Call Now" ...${bind("tag")} /><//>
        <${Field} label="Name of the rule"><${Input} required=${!proposed} placeholder=${proposed ?? "call-now"} ...${SLUG} ...${bind("name")} /><//>
      </div>
    <//>`;
}

/**
 * A name in place of an id, unless that name means another tag.
 * @param {Tenant} tenant
 * @param {string} named
 * @param {AbortSignal} signal
 */
async function nameOf(tenant, named, signal) {
  if (!isTagId(named)) return named;
  const { name } = await tenant.tag(named, signal);
  const meant = await tenant.tag(name, signal).catch(on("not-found", () => null));
  return meant?.id === named ? name : named;
}
