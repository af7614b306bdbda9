import { merged, requireUnchanged, Stale } from "../lib/edits.js";
import { call } from "./http.js";
import { Owner } from "./owner.js";

/** @import { Params } from "../lib/params.js" */
/** @import { Brief, Entity, EntityRef, Facet, FeedEvent, Job, Outcome, Page, Policy, Similar, Tag, Tagging } from "./types.js" */

const segment = encodeURIComponent;

export const system = new Owner("system");

export class Tenant extends Owner {
  /** @param {string} id */
  constructor(id) {
    super(`tenants/${segment(id)}`);
    this.id = id;
  }

  /** @type {(tag: Brief) => Promise<Job>} */
  deleteTag = (tag) => this.write("DELETE", `tags/${tag.id}`);

  /** @type {(tag: Brief, into: string) => Promise<Job>} */
  mergeTag = (tag, into) => this.write("POST", `tags/${tag.id}/merge`, { body: { into } });

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<{ tags: Tag[] }>>} */
  lookAlikes = (params, signal) => this.read("tag-duplicates", params, signal);

  /** @type {(signal?: AbortSignal) => Promise<Policy>} */
  policy = (signal) => this.read("policy", {}, signal);

  /** @type {(policy: Policy, changes: object) => Promise<Policy>} */
  editPolicy = (policy, changes) => this.replace("policy", policy, changes);

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Entity>>} */
  entities = (params, signal) => this.read("entities", params, signal);

  /** @type {(filter: object, signal: AbortSignal) => Promise<number>} */
  countEntities = async (filter, signal) => {
    const body = { ...filter, count: true, limit: 1 };
    return (await call("POST", `${this.path}/search`, { body, signal })).total;
  };

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Facet>>} */
  facets = (params, signal) => this.read("facets", params, signal);

  /** @type {(params: Params, signal?: AbortSignal) => Promise<Page<Tagging>>} */
  taggings = (params, signal) =>
    call("GET", `${this.path}/taggings`, { params, signal, exact: true });

  /** @type {(entities: EntityRef[], params: Params, signal: AbortSignal) => Promise<Tagging[]>} */
  taggingsOn = async (entities, params, signal) => {
    /** @type {Page<Tagging>} */
    let page = { items: [], next: null };
    const all = [];
    do {
      page = await this.taggings(
        { ...params, entity: entities.map(joined), cursor: page.next, limit: 1000 },
        signal,
      );
      all.push(...page.items);
    } while (page.next);
    return all;
  };

  /** @type {(params: Params, signal: AbortSignal) => Promise<number>} */
  countTaggings = async (params, signal) =>
    (await this.taggings({ ...params, count: true, limit: 1 }, signal)).total ?? 0;

  /** @type {(entity: EntityRef, signal: AbortSignal) => Promise<Entity>} */
  entity = (entity, signal) =>
    call("GET", `${this.path}/${entityPath(entity)}`, { signal, exact: true });

  /** @type {(entity: EntityRef, asOf: string, signal: AbortSignal) => Promise<Entity>} */
  entityAsOf = (entity, asOf, signal) => this.read(entityPath(entity), { asOf }, signal);

  /** @type {(entity: EntityRef, params: Params, signal?: AbortSignal) => Promise<Page<FeedEvent>>} */
  history = (entity, params, signal) => this.read(`${entityPath(entity)}/history`, params, signal);

  /** @type {(entities: EntityRef[], signal?: AbortSignal) => Promise<{ items: Entity[] }>} */
  lookUp = (entities, signal) =>
    call("POST", `${this.path}/lookup`, { body: { entities: entities.map(joined) }, signal });

  /** @type {(entity: EntityRef, signal: AbortSignal) => Promise<{ items: Similar[] }>} */
  similar = (entity, signal) => this.read(`${entityPath(entity)}/similar`, { limit: 8 }, signal);

  /** @type {(entity: EntityRef, body: object) => Promise<Entity>} */
  apply = (entity, body) => this.write("POST", `${entityPath(entity)}/tags`, { body });

  /**
   * Applies a tagging again with another schedule, unless it has changed or gone.
   * @type {(tagging: Tagging, schedule: object) => Promise<Entity>}
   */
  reschedule = (tagging, schedule) => {
    const { entity, tag, tagger, metadata } = tagging;
    const bodyFor = async () => {
      const [now] = (await this.taggings({ entity: joined(entity), tag: tag.id, tagger })).items;
      if (!now) throw new Stale("This tagging has been removed, or has expired");
      requireUnchanged({ ...tagging, tag: tag.id }, { ...now, tag: now.tag.id });
      return { tags: [tag.id], tagger, metadata, ...schedule };
    };
    return this.update("POST", entityPath(entity), bodyFor, "/tags");
  };

  /**
   * Keeps what others changed in other fields meanwhile.
   * @type {(entity: EntityRef, seen: object, edited: object) => Promise<Entity>}
   */
  editState = (entity, seen, edited) =>
    this.update(
      "PUT",
      entityPath(entity),
      (now) => merged(seen, edited, now.state ?? {}),
      "/state",
    );

  /** @type {(entity: EntityRef) => Promise<null>} */
  forget = (entity) => this.write("DELETE", entityPath(entity));

  /** @type {(entity: EntityRef) => Promise<Job>} */
  erase = (entity) => this.write("DELETE", entityPath(entity), { params: { erase: true } });

  /** @type {(entities: EntityRef[], operation: object) => Promise<{ items: Outcome[] }>} */
  batch = (entities, operation) =>
    this.write("POST", "batch", {
      body: { operations: [{ ...operation, entities: entities.map(joined) }] },
    });

  /** @type {(filter: object, operation: object) => Promise<Job>} */
  bulk = (filter, operation) => this.write("POST", "bulk", { body: { filter, ...operation } });

  /** @type {(request: object) => Promise<Job>} */
  undo = (request) => this.write("POST", "undo", { body: request });

  /** @type {(request: object, signal?: AbortSignal) => Promise<number>} */
  previewUndo = async (request, signal) =>
    (await call("POST", `${this.path}/undo`, { body: { ...request, dryRun: true }, signal }))
      .matched;

  /** @type {(when: string, state: object, signal: AbortSignal) => Promise<{ matches: boolean, error: string | null }>} */
  previewRule = (when, state, signal) =>
    call("POST", `${this.path}/rule-previews`, { body: { when, state }, signal });
}

/** @param {EntityRef} entity */
export function entityPath({ type, id }) {
  return `entities/${segment(type)}/${segment(id)}`;
}

/** @param {EntityRef} entity */
export function joined({ type, id }) {
  return `${type}:${id}`;
}
