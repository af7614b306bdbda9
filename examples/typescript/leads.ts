// Tags a deal, finds it, and reads its events, through types made from the server's OpenAPI document.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./target/tagyard.js";

type Schemas = components["schemas"];

const tagyard = createClient<paths>({
  baseUrl: process.env.TAGYARD_URL ?? "http://127.0.0.1:8080",
});
const tenant = `example-${Date.now()}`;
const deal = { params: { path: { tenant, type: "deal", id: "42" } } };

/** The reply's body, or else its problem as an error. */
async function bodyOf<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

/** Checking an event's type narrows its data. */
function describe(event: Schemas["Event"]): string {
  switch (event.type) {
    case "tagging.applied":
      return `${event.subject} got ${event.data.tag.label} from ${event.data.metadata.source}`;
    case "tag.created":
      return `${event.data.name} is a new tag`;
    case "entity.updated":
      return `${event.subject} changed its ${event.data.fields.join(", ")}`;
    default:
      return event.type;
  }
}

await bodyOf(
  tagyard.PUT("/v1/tenants/{tenant}/entities/{type}/{id}/state", {
    ...deal,
    body: { amount: 60000 },
  }),
);
await bodyOf(
  tagyard.POST("/v1/tenants/{tenant}/entities/{type}/{id}/tags", {
    ...deal,
    body: { tags: ["Hot Lead"], activeFor: "P7D", metadata: { source: "the web" } },
  }),
);

const entity = await bodyOf(tagyard.GET("/v1/tenants/{tenant}/entities/{type}/{id}", deal));
assert.equal(entity.state?.amount, 60000);

const found = await bodyOf(
  tagyard.POST("/v1/tenants/{tenant}/search", {
    params: { path: { tenant } },
    body: { q: "hot-lead AND NOT lost" },
  }),
);
assert.deepEqual(
  found.items.map((item) => item.id),
  ["42"],
);

const feed = await bodyOf(
  tagyard.GET("/v1/tenants/{tenant}/events", { params: { path: { tenant } } }),
);
const lines = feed.items.map(describe);
assert.deepEqual(lines, [
  "deal:42 changed its amount",
  "hot-lead is a new tag",
  "deal:42 got Hot Lead from the web",
]);
console.log(lines.join("\n"));
