tags:
  - {name: Events, description: "Every change, numbered from 1 in each tenant with no gap."}
paths:
  /v1/tenants/{tenant}/events:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Events]
      operationId: listEvents
      summary: Events after a position. A filtered page may be empty and still advance.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/eventsAfter"
        - $ref: "#/components/parameters/eventTypes"
        - $ref: "#/components/parameters/eventTags"
        - $ref: "#/components/parameters/eventEntities"
        - $ref: "#/components/parameters/eventEffect"
        - $ref: "#/components/parameters/eventsSince"
        - {name: wait, in: query, description: "Wait up to this long for an event, such as `PT20S`; at most a minute.", schema: {type: string}}
        - $ref: "#/components/parameters/lastEventId"
      responses:
        "200":
          description: "A page of the feed. With `Accept: text/event-stream`, it answers as `streamEvents` does."
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/events/stream:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Events]
      operationId: streamEvents
      summary: Events after a position, live, as server-sent events.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/eventsAfter"
        - $ref: "#/components/parameters/eventTypes"
        - $ref: "#/components/parameters/eventTags"
        - $ref: "#/components/parameters/eventEntities"
        - $ref: "#/components/parameters/eventEffect"
        - $ref: "#/components/parameters/eventsSince"
        - $ref: "#/components/parameters/lastEventId"
      responses:
        "200":
          description: A stream that stays open.
          content:
            text/event-stream:
              schema:
                type: string
                description: Each message has its position as its `id`, and the event as its `data`.
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    eventsAfter: {name: after, in: query, description: "A position from `next`, `head` or a stream; a bare sequence; `oldest` (the default); or `head`.", schema: {type: string}}
    eventTypes: {name: types, in: query, description: "Comma-separated; `tagging.*` is a family.", schema: {type: string}}
    eventTags: {name: tag, in: query, schema: {$ref: "#/components/schemas/Texts"}}
    eventEntities: {name: entity, in: query, description: "`type:id`", schema: {$ref: "#/components/schemas/Texts"}}
    eventEffect: {name: effect, in: query, schema: {type: string, enum: [gained, lost]}}
    eventsSince: {name: since, in: query, description: Recorded at or after this time., schema: {type: string}}
    lastEventId: {name: Last-Event-ID, in: header, description: "Where a stream resumes; it beats `after`.", schema: {type: string}}
  schemas:
    Sequence: {type: string, pattern: "^[0-9]{20}$", examples: ["00000000000000000042"]}
    Position:
      description: An event's sequence, `-`, and a mark of its id. One from another log is `cursor-expired`.
      type: string
      pattern: "^[0-9]{20}-[0-9a-f]{8}$"
      examples: ["00000000000000000042-5f3a9c1e"]
    EventPage:
      description: Pass `next` as the next `after`. You have caught up when it equals `head`.
      type: object
      required: [items, next, head]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Event"}}
        next: {$ref: "#/components/schemas/Position"}
        head: {$ref: "#/components/schemas/Position"}
