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
        - {name: after, in: query, description: "A position from `next`, `head` or a stream; a bare sequence; `oldest` (the default); or `head`.", schema: {type: string}}
        - {name: types, in: query, description: "Comma-separated; `tagging.*` is a family.", schema: {type: string}}
        - {name: tag, in: query, schema: {$ref: "#/components/schemas/Texts"}}
        - {name: entity, in: query, description: "`type:id`", schema: {$ref: "#/components/schemas/Texts"}}
        - {name: effect, in: query, schema: {type: string, enum: [gained, lost]}}
        - {name: since, in: query, description: Recorded at or after this time., schema: {type: string}}
        - {name: wait, in: query, description: "Wait up to this long for an event, such as `PT20S`; at most a minute.", schema: {type: string}}
        - {name: Last-Event-ID, in: header, description: "Where a stream resumes; it beats `after`.", schema: {type: string}}
      responses:
        "200":
          description: "A page of the feed or, with `Accept: text/event-stream`, a live stream."
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EventPage"}
            text/event-stream:
              schema:
                type: string
                description: Each message has its position as its `id`, and the event as its `data`.
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
    Sequence: {type: string, pattern: "^[0-9]{20}$", examples: ["00000000000000000042"]}
    Position:
      description: An event's sequence, `-`, and a mark of its id. One from another log is `cursor-expired`.
      type: string
      pattern: "^[0-9]{20}-[0-9a-f]{8}$"
      examples: ["00000000000000000042-5f3a9c1e"]
    Event:
      description: CloudEvents 1.0.
      type: object
      required: [specversion, id, source, sequence, type, time, subject, dataversion, actortype, actorid, data]
      properties:
        specversion: {const: "1.0"}
        id: {type: string}
        source: {type: string}
        sequence: {$ref: "#/components/schemas/Sequence"}
        type: {type: string, examples: [tagging.applied]}
        time: {$ref: "#/components/schemas/Time"}
        subject: {type: string}
        dataversion: {type: integer}
        actortype: {type: string, enum: [caller, rule, schedule, job]}
        actorid: {type: string}
        requestedby: {type: string, description: "Who requested the job that made the event, if a job did."}
        redacted: {type: boolean, description: "True if an erasure has put a pseudonym in it, and otherwise absent."}
        data: {type: object}
    EventPage:
      description: Pass `next` as the next `after`. You have caught up when it equals `head`.
      type: object
      required: [items, next, head]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Event"}}
        next: {$ref: "#/components/schemas/Position"}
        head: {$ref: "#/components/schemas/Position"}
