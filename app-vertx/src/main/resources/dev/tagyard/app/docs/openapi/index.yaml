# What all routes share. Each file under x-parts adds its own tags, paths and components: objects
# are merged and lists are appended. Tests check the routes, and all their traffic, against the whole.
x-parts:
  - entities.yaml
  - questions.yaml
  - tags.yaml
  - rules.yaml
  - events.yaml
  - event-types.yaml
  - webhooks.yaml
  - files.yaml
  - tenants.yaml
  - server.yaml
# Every other operation but a GET is given the parameter idempotencyKey.
x-without-key: [importFile, previewImport, lookUp, search, previewRule]
openapi: 3.1.0
info:
  title: Tagyard
  version: "1"
  summary: A tagging service for any application's objects.
  description: |
    An unknown field or query parameter is refused by name. In a path, percent-encode ids and names;
    `+` there is a plus. A tag may be named by any spelling of its name or of an alias, or by its id.
  license: {name: Apache-2.0, identifier: Apache-2.0}
components:
  parameters:
    tenant:
      name: tenant
      in: path
      required: true
      description: It exists from its first write. An unknown tenant reads as empty.
      schema: {$ref: "#/components/schemas/Slug"}
      example: acme
    limit:
      name: limit
      in: query
      schema: {$ref: "#/components/schemas/Limit"}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before, with the same filters.
      schema: {type: string}
    actor:
      name: Tagyard-Actor
      in: header
      description: The person for whom the caller acts, whom events then name. In UTF-8, or as an RFC 9651 display string.
      schema: {type: string}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        1-255 characters, encoded like `Tagyard-Actor`, that make this write safe to send again. For
        24 hours after it succeeds, the same request with this key changes nothing, and has the same
        status and ids. Another request with it is `idempotency-key-reused`.
      schema: {type: string}
  headers:
    AsOf:
      description: Present only while a backlog of starts and ends keeps the answer behind the clock.
      schema: {$ref: "#/components/schemas/Time"}
    Location:
      description: Where to read it.
      required: true
      schema: {type: string}
  responses:
    Problem:
      description: A refusal. Unless its code is `outcome-unknown`, nothing changed.
      headers:
        Retry-After:
          description: Seconds to wait, with 429 and 503.
          schema: {type: string}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Job:
      description: The work goes on as a job.
      headers:
        Location: {$ref: "#/components/headers/Location"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Job"}
  schemas:
    Slug: {type: string, pattern: "^[a-z0-9][a-z0-9_.-]{0,63}$", examples: [acme]}
    Time: {type: string, format: date-time}
    OptionalTime: {type: [string, "null"], format: date-time}
    Duration:
      description: ISO 8601. Calendar units count in UTC.
      type: [string, "null"]
      examples: [P7D]
    Limit: {type: integer, minimum: 1, maximum: 1000, default: 100}
    Next:
      description: The cursor of the next page. Only null ends the walk; a page may be short or empty.
      type: [string, "null"]
    Texts: {type: array, items: {type: string}}
    Job:
      type: object
      required: [id, kind, summary, status, processed, changed, refused, skipped, problems, actor, createdAt, finishedAt]
      properties:
        id: {type: string}
        kind: {type: string, enum: [delete-tag, merge-tags, remove-tagger, run-rule, erase-tenant, erase-entity, erase-tagger, bulk, import, undo]}
        summary: {type: [string, "null"], description: "For people: which tags or rule it is about. Null if it is about none.", examples: [merge SciFi into Sci-Fi]}
        status: {type: string, enum: [running, done, failed, cancelled]}
        processed: {type: integer}
        changed: {type: integer, description: The entities that a bulk change or an undo has changed.}
        refused: {type: integer, description: The entities that refused its change.}
        skipped: {type: integer, description: The taggings that an undo has left as they are.}
        problems:
          description: The first 100 refusals.
          type: array
          items:
            type: object
            required: [entity, code, detail]
            properties:
              entity: {$ref: "#/components/schemas/EntityRef"}
              code: {type: string}
              detail: {type: string}
        actor: {type: [string, "null"], description: Who requested it. Null for a job that format 1 stored.}
        createdAt: {type: string, format: date-time}
        finishedAt: {type: [string, "null"], format: date-time}
    Problem:
      description: RFC 9457.
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum:
            [invalid-request, invalid-query, invalid-cursor, unauthenticated, forbidden, not-found,
             method-not-allowed, name-taken, tag-in-use, cursor-expired, precondition-failed,
             too-large, unsupported-media-type, unknown-tag, tag-archived, custom-tags-disabled,
             entity-type-not-allowed, invalid-schedule, group-conflict, limit-exceeded,
             invalid-merge, invalid-parent, invalid-rule, invalid-webhook, idempotency-key-reused,
             overloaded, store-unavailable, outcome-unknown, internal-error]
        detail: {type: string, description: Names the value and the cure.}
        position: {type: integer, description: "Where a query or a condition goes wrong, in code points from 0."}
