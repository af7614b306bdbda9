tags:
  - {name: Entities, description: Apply and remove tags. A write is all or none on one entity.}
paths:
  /v1/tenants/{tenant}/entities/{type}/{id}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
    get:
      tags: [Entities]
      operationId: getEntity
      summary: Read an entity. An unknown one has no tags.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
        - {name: asOf, in: query, description: "The tags that it had at this past time, and a null state.", schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Entities]
      operationId: deleteEntity
      summary: Forget its taggings and state. Fires no rule.
      parameters:
        - $ref: "#/components/parameters/erase"
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      responses:
        "202": {$ref: "#/components/responses/Job"}
        "204":
          description: It is forgotten.
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/entities/{type}/{id}/history:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
    get:
      tags: [Entities]
      operationId: entityHistory
      summary: The entity's events, newest first.
      parameters:
        - {name: tag, in: query, description: Only events about any of these tags., schema: {$ref: "#/components/schemas/Texts"}}
        - {name: from, in: query, description: Only events whose `time` is this or later., schema: {type: string}}
        - {name: to, in: query, description: Only events whose `time` is before this., schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of events.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  next: {$ref: "#/components/schemas/Next"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/entities/{type}/{id}/tags:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Entities]
      operationId: applyTags
      summary: Apply tags. A repeat changes only the fields that it gives.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Apply"}
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Entities]
      operationId: replaceTags
      summary: Make these tags one tagger's whole set on the entity.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Apply"}
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/entities/{type}/{id}/tags/{tag}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
    delete:
      tags: [Entities]
      operationId: removeTag
      summary: Remove a tag. Removing what is not there succeeds.
      parameters:
        - {name: tagger, in: query, description: Remove only this tagger's., schema: {type: string}}
        - $ref: "#/components/parameters/withTaggings"
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/entities/{type}/{id}/state:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
    put:
      tags: [Entities]
      operationId: putState
      summary: Store the object that describes the entity to rules.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/State"}
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Entities]
      operationId: patchState
      summary: Merge into the entity's state.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: {$ref: "#/components/schemas/State"}
          application/json:
            schema: {$ref: "#/components/schemas/State"}
      responses:
        "200": {$ref: "#/components/responses/Entity"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/lookup:
    parameters:
      - $ref: "#/components/parameters/tenant"
    post:
      tags: [Entities]
      operationId: lookUp
      summary: Read up to 1,000 entities at once.
      parameters:
        - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Lookup"}
      responses:
        "200":
          description: The entities, in the order asked.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EntityList"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/batch:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Entities]
      operationId: batch
      summary: Run operations in order, each all or none on each entity.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
      responses:
        "200":
          description: One result for each operation and entity.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchResults"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/bulk:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Entities]
      operationId: bulk
      summary: Apply or remove tags on every entity that a filter selects.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Bulk"}
      responses:
        "200": {$ref: "#/components/responses/Matched"}
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/taggers/{id}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Entities]
      operationId: removeTagger
      summary: Remove all that a tagger applied.
      parameters:
        - $ref: "#/components/parameters/erase"
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
components:
  headers:
    ETag: {required: true, description: "Its version, for `If-Match`.", schema: {type: string}}
  parameters:
    entityType:
      {name: type, in: path, required: true, schema: {$ref: "#/components/schemas/EntityType"}, example: deal}
    entityId:
      name: id
      in: path
      required: true
      description: Opaque and case-sensitive; at most 512 bytes.
      schema: {type: string}
      example: "42"
    erase:
      name: erase
      in: query
      description: Start a job that also redacts the id and its taggings' metadata from events and jobs. Needs `admin`, and cannot be undone.
      schema: {type: boolean, default: false}
    withTaggings: {name: expand, in: query, description: Add `taggings` and `moreTaggings`., schema: {type: string, enum: [taggings]}}
    ifMatch:
      {name: If-Match, in: header, description: Write only if what it changes has one of these ETags., schema: {type: string}}
  responses:
    Matched:
      description: The result of a dry run.
      content:
        application/json:
          schema: {type: object, required: [matched], properties: {matched: {type: integer}}}
    Entity:
      description: The entity as it now is.
      headers:
        ETag: {$ref: "#/components/headers/ETag"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Entity"}
  schemas:
    EntityType: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_.-]{0,63}$", examples: [deal]}
    EntityTypes:
      {description: Empty means any type., type: [array, "null"], items: {$ref: "#/components/schemas/EntityType"}}
    EntityRef:
      type: object
      required: [type, id]
      properties:
        type: {type: string}
        id: {type: string}
    EntityName:
      oneOf:
        - {type: string, description: "`type:id`, split at the first colon.", examples: ["deal:42"]}
        - type: object
          required: [type, id]
          properties:
            type: {$ref: "#/components/schemas/EntityType"}
            id: {type: [string, integer]}
    EntityNames: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/EntityName"}}
    State: {description: At most 32 KiB., type: object, additionalProperties: true, examples: [{amount: 60000, stage: quoted}]}
    Metadata: {description: At most 4 KiB., type: [object, "null"], additionalProperties: true}
    OnEnd:
      {description: Whether an ended tagging expires or stays., type: [string, "null"], enum: [remove, keep, null]}
    GivenTime: {description: "RFC 3339 with an offset, or a bare date.", type: [string, "null"]}
    HeldTag:
      type: object
      required: [id, name, label, color, taggers]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        color: {type: [string, "null"]}
        taggers: {type: integer, description: How many have an active tagging of it.}
    Entity:
      type: object
      required: [type, id, tags, state, updatedAt, latestEventId]
      properties:
        type: {type: string}
        id: {type: string}
        tags: {type: array, items: {$ref: "#/components/schemas/HeldTag"}}
        state: {type: [object, "null"], additionalProperties: true}
        updatedAt: {$ref: "#/components/schemas/OptionalTime"}
        latestEventId: {type: [string, "null"]}
        taggings: {type: array, description: "With `expand=taggings`: up to 100, of any status.", items: {$ref: "#/components/schemas/Tagging"}}
        moreTaggings: {type: boolean, description: "With `expand=taggings`: whether it has others."}
    Apply:
      description: On a new tagging, a schedule field that is left out takes the tag's default, and null means none.
      type: object
      required: [tags]
      properties:
        tags: {type: array, maxItems: 2000, items: {type: string}}
        tagger: {type: [string, integer, "null"], description: Defaults to the caller.}
        startsAt: {$ref: "#/components/schemas/GivenTime"}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        endsAt: {$ref: "#/components/schemas/GivenTime"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {$ref: "#/components/schemas/OnEnd"}
        metadata: {$ref: "#/components/schemas/Metadata"}
      examples:
        - {tags: [Hot Lead], tagger: ann, activeFor: P7D}
    Lookup:
      type: object
      required: [entities]
      properties:
        entities: {$ref: "#/components/schemas/EntityNames"}
        expand: {$ref: "#/components/schemas/OneOrMore"}
    EntityList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Entity"}}
    Batch:
      description: At most 1,000 entities and 20,000 taggings in all.
      type: object
      required: [operations]
      properties:
        operations: {type: array, items: {$ref: "#/components/schemas/Operation"}}
      examples:
        - operations: [{op: apply, entities: ["deal:1", "deal:2"], tags: [won]}]
    Operation:
      description: Takes the fields of the single call. `state` replaces the state, as `PUT` does.
      type: object
      required: [op, entities]
      properties:
        op: {type: string, enum: [apply, replace, remove, state, delete]}
        entities: {$ref: "#/components/schemas/EntityNames"}
        tags: {$ref: "#/components/schemas/Texts"}
        tagger: {type: [string, integer, "null"]}
        startsAt: {$ref: "#/components/schemas/GivenTime"}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        endsAt: {$ref: "#/components/schemas/GivenTime"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {$ref: "#/components/schemas/OnEnd"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        state: {$ref: "#/components/schemas/State"}
    Bulk:
      description: Takes the fields of that operation in a batch.
      type: object
      required: [filter, op, tags]
      properties:
        filter:
          description: The filter and condition of a search. `{}` selects every entity.
          type: object
          properties:
            q: {type: [string, "null"]}
            all: {$ref: "#/components/schemas/OneOrMore"}
            any: {$ref: "#/components/schemas/OneOrMore"}
            none: {$ref: "#/components/schemas/OneOrMore"}
            exact: {type: boolean}
            type: {$ref: "#/components/schemas/OneOrMore"}
            tagger: {$ref: "#/components/schemas/OneOrMore"}
            entity: {oneOf: [{$ref: "#/components/schemas/EntityNames"}, {$ref: "#/components/schemas/EntityName"}]}
            everyTagger: {type: boolean}
            among: {$ref: "#/components/schemas/EntityNames"}
        op: {type: string, enum: [apply, remove]}
        tags: {$ref: "#/components/schemas/Texts"}
        tagger: {type: [string, integer, "null"]}
        startsAt: {$ref: "#/components/schemas/GivenTime"}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        endsAt: {$ref: "#/components/schemas/GivenTime"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {$ref: "#/components/schemas/OnEnd"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        dryRun: {type: boolean, description: Only count the entities that match.}
      examples:
        - {filter: {q: hot-lead AND lost}, op: remove, tags: [hot-lead]}
    BatchResults:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [entity, status, problem]
            properties:
              entity: {$ref: "#/components/schemas/EntityRef"}
              status: {type: integer, description: The HTTP status that the single call would have had.}
              problem: {oneOf: [{$ref: "#/components/schemas/Problem"}, {type: "null"}]}
