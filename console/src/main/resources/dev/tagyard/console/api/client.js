import { changes } from "../lib/changes.js";
import { call } from "./http.js";

/** @import { Options } from "./http.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Brief, Entity, EntityRef, Facet, Job, Outcome, Page, Policy, Rule, Similar, Tag, Tagging, Webhook } from "./types.js" */

const segment = encodeURIComponent;

/** What a tenant and the system both have: tags, rules, webhooks and jobs. */
export class Owner {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Tag>>} */
  tags = (params, signal) => this.read("tags", params, signal);

  /** @type {(tag: string, signal: AbortSignal) => Promise<Tag>} */
  tag = (tag, signal) => this.read(`tags/${segment(tag)}`, {}, signal);

  /** @type {(body: object) => Promise<Tag>} */
  createTag = (body) => this.write("POST", "tags", { body });

  /** @type {(tag: Brief, body: object) => Promise<Tag>} */
  editTag = (tag, body) => this.write("PATCH", `tags/${tag.id}`, { body });

  /** @type {(signal: AbortSignal) => Promise<Page<Rule>>} */
  rules = (signal) => this.read("rules", { limit: 1000 }, signal);

  /** @type {(rule: Rule) => Promise<Job>} */
  saveRule = (rule) => this.write("PUT", `rules/${segment(rule.name)}`, { body: rule });

  /** @type {(rule: Rule) => Promise<Job>} */
  deleteRule = (rule) => this.write("DELETE", `rules/${rule.name}`);

  /** @type {(signal: AbortSignal) => Promise<Page<Webhook>>} */
  webhooks = (signal) => this.read("webhooks", {}, signal);

  /** @type {(body: object) => Promise<Webhook>} */
  createWebhook = (body) => this.write("POST", "webhooks", { body });

  /** @type {(webhook: Webhook, body: object) => Promise<Webhook>} */
  editWebhook = (webhook, body) => this.write("PATCH", `webhooks/${webhook.id}`, { body });

  /** @type {(webhook: Webhook) => Promise<null>} */
  deleteWebhook = (webhook) => this.write("DELETE", `webhooks/${webhook.id}`);

  /** @type {(job: Job) => Promise<Job>} */
  job = (job) => this.read(`jobs/${job.id}`, {});

  /**
   * @param {string} path
   * @param {Params} params
   * @param {AbortSignal} [signal]
   */
  read(path, params, signal) {
    return call("GET", `${this.path}/${path}`, { params, signal });
  }

  /**
   * Also has the page load its data again.
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   */
  async write(method, path, options) {
    const reply = await call(method, `${this.path}/${path}`, options);
    changes.emit("written");
    return reply;
  }
}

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

  /** @type {(signal: AbortSignal) => Promise<Policy>} */
  policy = (signal) => this.read("policy", {}, signal);

  /** @type {(policy: Policy) => Promise<Policy>} */
  setPolicy = (policy) => this.write("PUT", "policy", { body: policy });

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Entity>>} */
  entities = (params, signal) => this.read("entities", params, signal);

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Facet>>} */
  facets = (params, signal) => this.read("facets", params, signal);

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Tagging>>} */
  taggings = (params, signal) => this.read("taggings", params, signal);

  /** @type {(entity: EntityRef, signal: AbortSignal) => Promise<Entity>} */
  entity = (entity, signal) => this.read(entityPath(entity), {}, signal);

  /** @type {(entity: EntityRef, signal: AbortSignal) => Promise<{ items: Similar[] }>} */
  similar = (entity, signal) => this.read(`${entityPath(entity)}/similar`, { limit: 8 }, signal);

  /** @type {(entity: EntityRef, body: object) => Promise<Entity>} */
  apply = (entity, body) => this.write("POST", `${entityPath(entity)}/tags`, { body });

  /** @type {(tagging: Tagging) => Promise<Entity>} */
  remove = ({ entity, tag, tagger }) =>
    this.write("DELETE", `${entityPath(entity)}/tags/${tag.id}`, { params: { tagger } });

  /** @type {(entity: EntityRef, patch: object) => Promise<Entity>} */
  patchState = (entity, patch) =>
    this.write("PATCH", `${entityPath(entity)}/state`, { body: patch });

  /** @type {(entity: EntityRef) => Promise<null>} */
  forget = (entity) => this.write("DELETE", entityPath(entity));

  /** @type {(entities: EntityRef[], operation: object) => Promise<{ items: Outcome[] }>} */
  batch = (entities, operation) =>
    this.write("POST", "batch", {
      body: { operations: [{ ...operation, entities: entities.map(joined) }] },
    });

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
