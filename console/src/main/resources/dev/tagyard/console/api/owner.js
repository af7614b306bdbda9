import { changes } from "../lib/changes.js";
import { requireUnchanged, Stale, unopposed } from "../lib/edits.js";
import { parseExactly } from "../lib/json.js";
import { call, on, send } from "./http.js";

/** @import { Options } from "./http.js" */
/** @import { Params } from "../lib/params.js" */
/** @import { Job, NewRule, Page, Rule, Tag, Webhook } from "./types.js" */

const segment = encodeURIComponent;

/** What a tenant and the system both have: tags, rules, webhooks and jobs. */
export class Owner {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Tag>>} */
  tags = (params, signal) => this.read("tags", params, signal);

  /** @type {(tag: string, signal?: AbortSignal) => Promise<Tag>} */
  tag = (tag, signal) => this.read(`tags/${segment(tag)}`, {}, signal);

  /** @type {(tag: string, signal: AbortSignal) => Promise<boolean>} */
  hasChildren = async (tag, signal) =>
    (await this.tags({ parent: tag, archived: true, limit: 1 }, signal)).items.length > 0;

  /** @type {(body: object) => Promise<Tag>} */
  createTag = (body) => this.write("POST", "tags", { body });

  /** @type {(tag: Tag, patch: object) => Promise<Tag>} */
  editTag = (tag, patch) =>
    this.update("PATCH", `tags/${tag.id}`, (now) => unopposed(patch, tag, now));

  /** @type {(signal: AbortSignal) => Promise<Page<Rule>>} */
  rules = (signal) => this.read("rules", { limit: 1000 }, signal);

  /** @type {(rule: NewRule) => Promise<Job>} */
  createRule = (rule) =>
    this.write("PUT", `rules/${segment(rule.name)}`, {
      body: rule,
      headers: { "If-None-Match": "*" },
    }).catch(
      on("precondition-failed", () => {
        throw new Error(`A rule is named ${rule.name} already. Choose another name.`);
      }),
    );

  /** @type {(rule: Rule, changes: object) => Promise<Job>} */
  editRule = (rule, changes) => this.replace(`rules/${rule.name}`, rule, changes);

  /** @type {(rule: Rule) => Promise<Job>} */
  deleteRule = (rule) =>
    this.update("DELETE", `rules/${rule.name}`, (now) => requireUnchanged(rule, now));

  /** @type {(signal: AbortSignal) => Promise<Page<Webhook>>} */
  webhooks = (signal) => this.read("webhooks", {}, signal);

  /** @type {(body: object) => Promise<Webhook>} */
  createWebhook = (body) => this.write("POST", "webhooks", { body });

  /** @type {(webhook: Webhook, patch: object) => Promise<Webhook>} */
  editWebhook = (webhook, patch) =>
    this.update("PATCH", `webhooks/${webhook.id}`, (now) => unopposed(patch, webhook, now));

  /** @type {(webhook: Webhook) => Promise<null>} */
  deleteWebhook = (webhook) => this.write("DELETE", `webhooks/${webhook.id}`);

  /** @type {(params: Params, signal: AbortSignal) => Promise<Page<Job>>} */
  jobs = (params, signal) => this.read("jobs", params, signal);

  /** @type {(job: Job) => Promise<Job>} */
  cancelJob = (job) => this.write("DELETE", `jobs/${job.id}`);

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

  /**
   * Reads something, and writes it on the condition that it is still as it was read.
   * @param {string} method
   * @param {string} path
   * @param {(current: any) => unknown} bodyFor throws {@link Stale} if the form is out of date
   * @param {string} [part] the path to write to, below the one that is read
   */
  async update(method, path, bodyFor, part = "") {
    const response = await send("GET", `${this.path}/${path}`).catch(
      on("not-found", () => Promise.reject(new Stale("Someone else has deleted this"))),
    );
    const etag = response.headers.get("ETag");
    const body = await bodyFor(parseExactly(await response.text()));
    return this.write(method, path + part, {
      body,
      headers: etag ? { "If-Match": etag } : {},
    }).catch(on("precondition-failed", () => Promise.reject(new Stale())));
  }

  /**
   * Puts back the whole of what a form was opened on, with its changes.
   * @param {string} path
   * @param {object} seen
   * @param {object} changes
   */
  replace(path, seen, changes) {
    return this.update("PUT", path, (now) => {
      requireUnchanged(seen, now);
      return { ...seen, ...changes };
    });
  }
}
