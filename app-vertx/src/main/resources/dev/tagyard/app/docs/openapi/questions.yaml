tags:
  - name: Questions
    description: Take the active taggings, keep those that pass `type`, `tagger` and `entity`, and test the condition on the kept tags.
paths:
  /v1/tenants/{tenant}/entities:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Questions]
      operationId: listEntities
      summary: Entities whose kept tags satisfy the condition.
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/all"
        - $ref: "#/components/parameters/any"
        - $ref: "#/components/parameters/none"
        - $ref: "#/components/parameters/exact"
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/taggers"
        - $ref: "#/components/parameters/entities"
        - $ref: "#/components/parameters/everyTagger"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/expand"
        - {name: sort, in: query, schema: {$ref: "#/components/schemas/EntitySort"}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: In entity order, unless `sort` is given.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FoundEntities"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/search:
    parameters:
      - $ref: "#/components/parameters/tenant"
    post:
      tags: [Questions]
      operationId: search
      summary: The same with a body, which can also filter a list of entities.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Search"}
      responses:
        "200":
          description: In entity order, or in the order of `among`.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FoundEntities"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/taggers:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Questions]
      operationId: listTaggers
      summary: Taggers whose kept tags satisfy the condition.
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/all"
        - $ref: "#/components/parameters/any"
        - $ref: "#/components/parameters/none"
        - $ref: "#/components/parameters/exact"
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/taggers"
        - $ref: "#/components/parameters/entities"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - {name: sort, in: query, description: "By their kept taggings, most first.", schema: {type: string, enum: [taggings]}}
        - {name: everyEntity, in: query, description: Only those who tagged each named entity., schema: {type: boolean}}
      responses:
        "200":
          description: By id, unless `sort` is given.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ids"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/facets:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Questions]
      operationId: listFacets
      summary: Tags on the entities that satisfy the condition, with exact counts.
      parameters:
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/all"
        - $ref: "#/components/parameters/any"
        - $ref: "#/components/parameters/none"
        - $ref: "#/components/parameters/exact"
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/taggers"
        - $ref: "#/components/parameters/entities"
        - $ref: "#/components/parameters/everyTagger"
        - $ref: "#/components/parameters/prefix"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - {name: parent, in: query, description: Count each child of this tag with all below it., schema: {type: string}}
        - {name: roots, in: query, description: Count each root with all below it., schema: {type: boolean}}
        - {name: from, in: query, description: Keep taggings applied at this time or later., schema: {type: string}}
        - {name: to, in: query, description: Keep taggings applied before this time., schema: {type: string}}
        - {name: by, in: query, description: What to count., schema: {type: string, enum: [entities, taggings], default: entities}}
      responses:
        "200":
          description: By count descending, then name.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Facets"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/entities/{type}/{id}/similar:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
    get:
      tags: [Questions]
      operationId: listSimilar
      summary: Other entities that share a tag with this one.
      parameters:
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The exact top by Jaccard score, then entity order.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SimilarEntities"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/compare:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Questions]
      operationId: compare
      summary: Compare two entities, two taggers or two tags. Give one parameter twice.
      parameters:
        - {name: entity, in: query, schema: {$ref: "#/components/schemas/Pair"}}
        - {name: tagger, in: query, schema: {$ref: "#/components/schemas/Pair"}}
        - {name: tag, in: query, schema: {$ref: "#/components/schemas/Pair"}}
      responses:
        "200":
          description: How their tags overlap; for two tags, their entities.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Overlap"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/taggings:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Questions]
      operationId: listTaggings
      summary: Taggings of any status, by one of their times.
      parameters:
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/taggers"
        - $ref: "#/components/parameters/entities"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - name: by
          in: query
          description: "`applied` needs `tag`, `entity` or `tagger`. The others list the taggings that have that time."
          schema: {type: string, enum: [applied, start, end], default: applied}
        - {name: from, in: query, description: Inclusive., schema: {type: string}}
        - {name: to, in: query, description: Exclusive., schema: {type: string}}
        - {name: tag, in: query, schema: {$ref: "#/components/schemas/Texts"}}
        - {name: status, in: query, schema: {type: array, items: {$ref: "#/components/schemas/Status"}}}
      responses:
        "200":
          description: Ties go by entity, tag id, then tagger.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Taggings"}
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    q:
      name: q
      in: query
      description: '`(hot-lead OR priority >= 2) AND region:* AND NOT "do not call"`. A tag stands for those below it too; `only(tag)` does not. `group(name)` is a group.'
      schema: {type: string}
    all: {name: all, in: query, description: Has each of these tags., schema: {$ref: "#/components/schemas/Texts"}}
    any: {name: any, in: query, description: Has at least one of these., schema: {$ref: "#/components/schemas/Texts"}}
    none: {name: none, in: query, description: Has none of these., schema: {$ref: "#/components/schemas/Texts"}}
    exact: {name: exact, in: query, description: Has no kept tag outside `all`., schema: {type: boolean}}
    types: {name: type, in: query, description: Keep these entity types., schema: {$ref: "#/components/schemas/Texts"}}
    taggers: {name: tagger, in: query, description: Keep these taggers' taggings., schema: {$ref: "#/components/schemas/Texts"}}
    entities: {name: entity, in: query, description: "Keep these entities, as `type:id`.", schema: {$ref: "#/components/schemas/Texts"}}
    everyTagger: {name: everyTagger, in: query, description: Only entities that each named tagger has tagged., schema: {type: boolean}}
    order: {name: order, in: query, schema: {$ref: "#/components/schemas/Order"}}
    count: {name: count, in: query, description: Add an exact `total`., schema: {type: boolean}}
    expand: {name: expand, in: query, description: "Add all of each entity's tags, up to 100 of its taggings, or both.", schema: {type: string, enum: [tags, taggings, "tags,taggings"]}}
  schemas:
    Order: {type: string, enum: [asc, desc], default: asc}
    EntitySort:
      description: By the latest, or the number, of the kept taggings of the tags that the condition asks for. `order=desc` reverses the whole list.
      type: string
      enum: [taggedAt, taggings]
    Status: {type: string, enum: [pending, active, ended]}
    Pair: {type: array, minItems: 2, maxItems: 2, items: {type: string}}
    OneOrMore: {type: [string, integer, array, "null"], items: {type: [string, integer]}}
    Search:
      description: The parameters of `GET entities`. One that can be repeated takes a list or one value.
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
        order: {$ref: "#/components/schemas/Order"}
        count: {type: boolean}
        sort: {$ref: "#/components/schemas/EntitySort"}
        expand: {type: string, enum: [tags, taggings, "tags,taggings"]}
        limit: {$ref: "#/components/schemas/Limit"}
        cursor: {type: [string, "null"]}
      examples:
        - {q: hot-lead AND NOT lost, among: ["deal:1", "deal:2"]}
    FoundEntity:
      type: object
      required: [type, id]
      properties:
        type: {type: string}
        id: {type: string}
        tags: {type: array, description: With `expand=tags`., items: {$ref: "#/components/schemas/HeldTag"}}
        taggedAt: {type: [string, "null"], description: With `sort=taggedAt`.}
        taggings:
          description: A number with `sort=taggings`, or a list with `expand=taggings`.
          type: [integer, array]
          items: {$ref: "#/components/schemas/Tagging"}
        moreTaggings: {type: boolean, description: With `expand=taggings`.}
    FoundEntities:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FoundEntity"}}
        next: {$ref: "#/components/schemas/Next"}
        total: {type: integer, description: With `count=true`.}
    Id:
      type: object
      required: [id]
      properties:
        id: {type: string}
        taggings: {type: integer, description: "Of a tagger, with `sort=taggings`."}
    Ids:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Id"}}
        next: {$ref: "#/components/schemas/Next"}
        total: {type: integer, description: With `count=true`.}
    Facet:
      type: object
      required: [id, name, label, color, count]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        color: {type: [string, "null"]}
        count: {type: integer}
    Facets:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Facet"}}
        next: {$ref: "#/components/schemas/Next"}
        total: {type: integer, description: How many entities satisfy the condition.}
    SimilarEntities:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [type, id, shared, score]
            properties:
              type: {type: string}
              id: {type: string}
              shared: {type: integer}
              score: {type: number}
    Overlap:
      type: object
      required: [first, both, second, score, tags]
      properties:
        first: {type: integer, description: How many only the first has.}
        both: {type: integer}
        second: {type: integer, description: How many only the second has.}
        score: {type: number, description: Jaccard; 0 if both are empty.}
        tags:
          description: The names; null when two tags are compared.
          type: [object, "null"]
          required: [first, both, second]
          properties:
            first: {$ref: "#/components/schemas/Texts"}
            both: {$ref: "#/components/schemas/Texts"}
            second: {$ref: "#/components/schemas/Texts"}
    Tagging:
      type: object
      required: [entity, tag, tagger, status, appliedAt, startsAt, endsAt, onEnd, metadata]
      properties:
        entity: {$ref: "#/components/schemas/EntityRef"}
        tag: {$ref: "#/components/schemas/TagBrief"}
        tagger: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        appliedAt: {$ref: "#/components/schemas/Time"}
        startsAt: {$ref: "#/components/schemas/OptionalTime"}
        endsAt: {$ref: "#/components/schemas/OptionalTime"}
        onEnd: {type: string, enum: [remove, keep]}
        metadata: {type: object, additionalProperties: true}
    Taggings:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tagging"}}
        next: {$ref: "#/components/schemas/Next"}
        total: {type: integer, description: With `count=true`.}
