---
openapi: 3.1.0
info:
  title: Tagyard
  version: "1"
  summary: A tagging service for any application's objects.
  description: |
    An unknown field or query parameter is refused by name. In a path, percent-encode ids and names;
    `+` there is a plus. A tag may be named by any spelling of its name or of an alias, or by its id.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
components:
  parameters:
    tenant:
      name: tenant
      in: path
      required: true
      description: It exists from its first write. An unknown tenant reads as empty.
      schema:
        $ref: "#/components/schemas/Slug"
      example: acme
    limit:
      name: limit
      in: query
      schema:
        $ref: "#/components/schemas/Limit"
    cursor:
      name: cursor
      in: query
      description: "The `next` of the page before, with the same filters."
      schema:
        type: string
    actor:
      name: Tagyard-Actor
      in: header
      description: "The person for whom the caller acts, whom events then name. In\
        \ UTF-8, or as an RFC 9651 display string."
      schema:
        type: string
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: "1-255 characters, encoded like `Tagyard-Actor`, that make this\
        \ write safe to send again. For 24 hours after it succeeds, the same request\
        \ with this key changes nothing, and has the same status and ids. Another\
        \ request with it is `idempotency-key-reused`."
      schema:
        type: string
    entityType:
      name: type
      in: path
      required: true
      schema:
        $ref: "#/components/schemas/EntityType"
      example: deal
    entityId:
      name: id
      in: path
      required: true
      description: Opaque and case-sensitive; at most 512 bytes.
      schema:
        type: string
      example: "42"
    erase:
      name: erase
      in: query
      description: "Start a job that also redacts the id and its taggings' metadata\
        \ from events and jobs. Needs `admin`, and cannot be undone."
      schema:
        type: boolean
        default: false
    withTaggings:
      name: expand
      in: query
      description: Add `taggings` and `moreTaggings`.
      schema:
        type: string
        enum:
        - taggings
    ifMatch:
      name: If-Match
      in: header
      description: Write only if what it changes has one of these ETags.
      schema:
        type: string
    q:
      name: q
      in: query
      description: '`(hot-lead OR priority >= 2) AND region:* AND NOT "do not call"`.
        A tag stands for those below it too; `only(tag)` does not. `group(name)` is
        a group.'
      schema:
        type: string
    all:
      name: all
      in: query
      description: Has each of these tags.
      schema:
        $ref: "#/components/schemas/Texts"
    any:
      name: any
      in: query
      description: Has at least one of these.
      schema:
        $ref: "#/components/schemas/Texts"
    none:
      name: none
      in: query
      description: Has none of these.
      schema:
        $ref: "#/components/schemas/Texts"
    exact:
      name: exact
      in: query
      description: Has no kept tag outside `all`.
      schema:
        type: boolean
    types:
      name: type
      in: query
      description: Keep these entity types.
      schema:
        $ref: "#/components/schemas/Texts"
    taggers:
      name: tagger
      in: query
      description: Keep these taggers' taggings.
      schema:
        $ref: "#/components/schemas/Texts"
    entities:
      name: entity
      in: query
      description: "Keep these entities, as `type:id`."
      schema:
        $ref: "#/components/schemas/Texts"
    everyTagger:
      name: everyTagger
      in: query
      description: Only entities that each named tagger has tagged.
      schema:
        type: boolean
    order:
      name: order
      in: query
      schema:
        $ref: "#/components/schemas/Order"
    count:
      name: count
      in: query
      description: Add an exact `total`.
      schema:
        type: boolean
    expand:
      name: expand
      in: query
      description: "Add all of each entity's tags, up to 100 of its taggings, or both."
      schema:
        type: string
        enum:
        - tags
        - taggings
        - "tags,taggings"
    tagKind:
      name: kind
      in: query
      schema:
        $ref: "#/components/schemas/TagKind"
    tagSort:
      name: sort
      in: query
      description: "`count` is by `entities` descending, then by name."
      schema:
        type: string
        enum:
        - name
        - count
        default: name
    tag:
      name: tag
      in: path
      required: true
      description: "Any spelling of its name or of an alias, or its id."
      schema:
        type: string
      example: hot-lead
    tagSearch:
      name: search
      in: query
      description: "Typeahead over names, labels and aliases: the best match first,\
        \ whatever `sort` says."
      schema:
        type: string
    tagParent:
      name: parent
      in: query
      description: The children of this tag.
      schema:
        type: string
    tagRoots:
      name: roots
      in: query
      description: Tags with no parent.
      schema:
        type: boolean
    tagGroup:
      name: group
      in: query
      description: The tags of this group.
      schema:
        type: string
    prefix:
      name: prefix
      in: query
      description: "Names that start so, in any spelling."
      schema:
        type: string
    allowedOn:
      name: entityType
      in: query
      description: Tags allowed on this type.
      schema:
        type: string
    archived:
      name: archived
      in: query
      description: Include archived tags.
      schema:
        type: boolean
    ruleName:
      name: name
      in: path
      required: true
      schema:
        $ref: "#/components/schemas/Slug"
      example: big-deals
    ifNoneMatch:
      name: If-None-Match
      in: header
      description: '`*` saves the rule only if there is none by its name.'
      schema:
        type: string
    eventsAfter:
      name: after
      in: query
      description: "A position from `next`, `head` or a stream; a bare sequence; `oldest`\
        \ (the default); or `head`."
      schema:
        type: string
    eventTypes:
      name: types
      in: query
      description: Comma-separated; `tagging.*` is a family.
      schema:
        type: string
    eventTags:
      name: tag
      in: query
      schema:
        $ref: "#/components/schemas/Texts"
    eventEntities:
      name: entity
      in: query
      description: '`type:id`'
      schema:
        $ref: "#/components/schemas/Texts"
    eventEffect:
      name: effect
      in: query
      schema:
        type: string
        enum:
        - gained
        - lost
    eventsSince:
      name: since
      in: query
      description: Recorded at or after this time.
      schema:
        type: string
    lastEventId:
      name: Last-Event-ID
      in: header
      description: Where a stream resumes; it beats `after`.
      schema:
        type: string
    webhookId:
      name: id
      in: path
      required: true
      schema:
        type: string
    importType:
      name: type
      in: query
      description: The entity type of rows with none.
      schema:
        type: string
    importColumn:
      name: column
      in: query
      description: "Reads a column from under another heading, as in `entity_id=movieId`,\
        \ or leaves it out, as in `metadata=`. `tag` may have several."
      schema:
        $ref: "#/components/schemas/Texts"
    importSplit:
      name: split
      in: query
      description: What parts the tags in a cell; `list` for bracketed lists alone;
        `none` to take cells whole.
      schema:
        type: string
    importSeparator:
      name: separator
      in: query
      description: "The character between cells, or `tab`."
      schema:
        type: string
    importHeaderLine:
      name: header-line
      in: query
      description: The line of the header.
      schema:
        type: integer
        minimum: 1
    importSheet:
      name: sheet
      in: query
      description: The name of the sheet to read in a workbook.
      schema:
        type: string
    importTagger:
      name: tagger
      in: query
      description: The tagger of rows with none.
      schema:
        type: string
    importZone:
      name: zone
      in: query
      description: The zone of times with no offset.
      schema:
        type: string
        default: UTC
    importEncoding:
      name: encoding
      in: query
      description: That of a file with no byte-order mark.
      schema:
        type: string
        default: UTF-8
    importDateFormat:
      name: date-format
      in: query
      description: "A pattern such as `dd/MM/yyyy`, or `epoch-seconds`, `epoch-millis`\
        \ or `epoch-micros`."
      schema:
        type: string
    importNoRules:
      name: no-rules
      in: query
      description: Sets off no rule.
      schema:
        type: boolean
        default: false
    importDryRun:
      name: dry-run
      in: query
      description: Writes nothing.
      schema:
        type: boolean
        default: false
    jobId:
      name: id
      in: path
      required: true
      schema:
        type: string
    jobStatus:
      name: status
      in: query
      description: Repeat it for a union.
      schema:
        type: array
        items:
          type: string
          enum:
          - running
          - done
          - failed
          - cancelled
  headers:
    AsOf:
      description: Present only while a backlog of starts and ends keeps the answer
        behind the clock.
      schema:
        $ref: "#/components/schemas/Time"
    Location:
      description: Where to read it.
      required: true
      schema:
        type: string
    ETag:
      required: true
      description: "Its version, for `If-Match`."
      schema:
        type: string
  responses:
    Problem:
      description: "A refusal. Unless its code is `outcome-unknown`, nothing changed."
      headers:
        Retry-After:
          description: "Seconds to wait, with 429 and 503."
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
    Job:
      description: The work goes on as a job.
      headers:
        Location:
          $ref: "#/components/headers/Location"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Job"
    Matched:
      description: The result of a dry run.
      content:
        application/json:
          schema:
            type: object
            required:
            - matched
            properties:
              matched:
                type: integer
    Entity:
      description: The entity as it now is.
      headers:
        ETag:
          $ref: "#/components/headers/ETag"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Entity"
    Webhook:
      description: The webhook.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Webhook"
    CreatedWebhook:
      description: "The webhook and, this once, its secret."
      headers:
        Location:
          $ref: "#/components/headers/Location"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Webhook"
    Webhooks:
      description: Oldest first.
      content:
        application/json:
          schema:
            type: object
            required:
            - items
            - next
            properties:
              items:
                type: array
                items:
                  $ref: "#/components/schemas/Webhook"
              next:
                $ref: "#/components/schemas/Next"
    ConsoleFile:
      description: The file.
      content:
        text/html: {}
        text/javascript: {}
        text/css: {}
        image/svg+xml: {}
  schemas:
    Slug:
      type: string
      pattern: "^[a-z0-9][a-z0-9_.-]{0,63}$"
      examples:
      - acme
    Time:
      type: string
      format: date-time
    OptionalTime:
      type:
      - string
      - "null"
      format: date-time
    Duration:
      description: ISO 8601. Calendar units count in UTC.
      type:
      - string
      - "null"
      examples:
      - P7D
    Limit:
      type: integer
      minimum: 1
      maximum: 1000
      default: 100
    Next:
      description: The cursor of the next page. Only null ends the walk; a page may
        be short or empty.
      type:
      - string
      - "null"
    Texts:
      type: array
      items:
        type: string
    Job:
      type: object
      required:
      - id
      - kind
      - summary
      - status
      - processed
      - changed
      - refused
      - skipped
      - problems
      - actor
      - createdAt
      - finishedAt
      properties:
        id:
          type: string
        kind:
          type: string
          enum:
          - delete-tag
          - merge-tags
          - remove-tagger
          - run-rule
          - erase-tenant
          - erase-entity
          - erase-tagger
          - bulk
          - import
          - undo
        summary:
          type:
          - string
          - "null"
          description: "For people: which tags or rule it is about. Null if it is\
            \ about none."
          examples:
          - merge SciFi into Sci-Fi
        status:
          type: string
          enum:
          - running
          - done
          - failed
          - cancelled
        processed:
          type: integer
        changed:
          type: integer
          description: The entities that a bulk change or an undo has changed.
        refused:
          type: integer
          description: The entities that refused its change.
        skipped:
          type: integer
          description: The taggings that an undo has left as they are.
        problems:
          description: The first 100 refusals.
          type: array
          items:
            type: object
            required:
            - entity
            - code
            - detail
            properties:
              entity:
                $ref: "#/components/schemas/EntityRef"
              code:
                type: string
              detail:
                type: string
        actor:
          type:
          - string
          - "null"
          description: Who requested it. Null for a job that format 1 stored.
        createdAt:
          type: string
          format: date-time
        finishedAt:
          type:
          - string
          - "null"
          format: date-time
    Problem:
      description: RFC 9457.
      type: object
      required:
      - title
      - status
      - code
      - detail
      properties:
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          enum:
          - invalid-request
          - invalid-query
          - invalid-cursor
          - unauthenticated
          - forbidden
          - not-found
          - method-not-allowed
          - name-taken
          - tag-in-use
          - cursor-expired
          - precondition-failed
          - too-large
          - unsupported-media-type
          - unknown-tag
          - tag-archived
          - custom-tags-disabled
          - entity-type-not-allowed
          - invalid-schedule
          - group-conflict
          - limit-exceeded
          - invalid-merge
          - invalid-parent
          - invalid-rule
          - invalid-webhook
          - idempotency-key-reused
          - overloaded
          - store-unavailable
          - outcome-unknown
          - internal-error
        detail:
          type: string
          description: Names the value and the cure.
        position:
          type: integer
          description: "Where a query or a condition goes wrong, in code points from\
            \ 0."
    EntityType:
      type: string
      pattern: "^[A-Za-z][A-Za-z0-9_.-]{0,63}$"
      examples:
      - deal
    EntityTypes:
      description: Empty means any type.
      type:
      - array
      - "null"
      items:
        $ref: "#/components/schemas/EntityType"
    EntityRef:
      type: object
      required:
      - type
      - id
      properties:
        type:
          type: string
        id:
          type: string
    EntityName:
      oneOf:
      - type: string
        description: "`type:id`, split at the first colon."
        examples:
        - deal:42
      - type: object
        required:
        - type
        - id
        properties:
          type:
            $ref: "#/components/schemas/EntityType"
          id:
            type:
            - string
            - integer
    EntityNames:
      type: array
      maxItems: 1000
      items:
        $ref: "#/components/schemas/EntityName"
    State:
      description: At most 32 KiB.
      type: object
      additionalProperties: true
      examples:
      - amount: 60000
        stage: quoted
    Metadata:
      description: At most 4 KiB.
      type:
      - object
      - "null"
      additionalProperties: true
    OnEnd:
      description: Whether an ended tagging expires or stays.
      type:
      - string
      - "null"
      enum:
      - remove
      - keep
      - null
    GivenTime:
      description: "RFC 3339 with an offset, or a bare date."
      type:
      - string
      - "null"
    HeldTag:
      type: object
      required:
      - id
      - name
      - label
      - color
      - taggers
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        color:
          type:
          - string
          - "null"
        taggers:
          type: integer
          description: How many have an active tagging of it.
    Entity:
      type: object
      required:
      - type
      - id
      - tags
      - state
      - updatedAt
      - latestEventId
      properties:
        type:
          type: string
        id:
          type: string
        tags:
          type: array
          items:
            $ref: "#/components/schemas/HeldTag"
        state:
          type:
          - object
          - "null"
          additionalProperties: true
        updatedAt:
          $ref: "#/components/schemas/OptionalTime"
        latestEventId:
          type:
          - string
          - "null"
        taggings:
          type: array
          description: "With `expand=taggings`: up to 100, of any status."
          items:
            $ref: "#/components/schemas/Tagging"
        moreTaggings:
          type: boolean
          description: "With `expand=taggings`: whether it has others."
    Apply:
      description: "On a new tagging, a schedule field that is left out takes the\
        \ tag's default, and null means none."
      type: object
      required:
      - tags
      properties:
        tags:
          type: array
          maxItems: 2000
          items:
            type: string
        tagger:
          type:
          - string
          - integer
          - "null"
          description: Defaults to the caller.
        startsAt:
          $ref: "#/components/schemas/GivenTime"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        endsAt:
          $ref: "#/components/schemas/GivenTime"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          $ref: "#/components/schemas/OnEnd"
        metadata:
          $ref: "#/components/schemas/Metadata"
      examples:
      - tags:
        - Hot Lead
        tagger: ann
        activeFor: P7D
    Lookup:
      type: object
      required:
      - entities
      properties:
        entities:
          $ref: "#/components/schemas/EntityNames"
        expand:
          $ref: "#/components/schemas/OneOrMore"
    EntityList:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Entity"
    Batch:
      description: "At most 1,000 entities and 20,000 taggings in all."
      type: object
      required:
      - operations
      properties:
        operations:
          type: array
          items:
            $ref: "#/components/schemas/Operation"
      examples:
      - operations:
        - op: apply
          entities:
          - deal:1
          - deal:2
          tags:
          - won
    Operation:
      description: "Takes the fields of the single call. `state` replaces the state,\
        \ as `PUT` does."
      type: object
      required:
      - op
      - entities
      properties:
        op:
          type: string
          enum:
          - apply
          - replace
          - remove
          - state
          - delete
        entities:
          $ref: "#/components/schemas/EntityNames"
        tags:
          $ref: "#/components/schemas/Texts"
        tagger:
          type:
          - string
          - integer
          - "null"
        startsAt:
          $ref: "#/components/schemas/GivenTime"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        endsAt:
          $ref: "#/components/schemas/GivenTime"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          $ref: "#/components/schemas/OnEnd"
        metadata:
          $ref: "#/components/schemas/Metadata"
        state:
          $ref: "#/components/schemas/State"
    Bulk:
      description: Takes the fields of that operation in a batch.
      type: object
      required:
      - filter
      - op
      - tags
      properties:
        filter:
          description: "The filter and condition of a search. `{}` selects every entity."
          type: object
          properties:
            q:
              type:
              - string
              - "null"
            all:
              $ref: "#/components/schemas/OneOrMore"
            any:
              $ref: "#/components/schemas/OneOrMore"
            none:
              $ref: "#/components/schemas/OneOrMore"
            exact:
              type: boolean
            type:
              $ref: "#/components/schemas/OneOrMore"
            tagger:
              $ref: "#/components/schemas/OneOrMore"
            entity:
              oneOf:
              - $ref: "#/components/schemas/EntityNames"
              - $ref: "#/components/schemas/EntityName"
            everyTagger:
              type: boolean
            among:
              $ref: "#/components/schemas/EntityNames"
        op:
          type: string
          enum:
          - apply
          - remove
        tags:
          $ref: "#/components/schemas/Texts"
        tagger:
          type:
          - string
          - integer
          - "null"
        startsAt:
          $ref: "#/components/schemas/GivenTime"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        endsAt:
          $ref: "#/components/schemas/GivenTime"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          $ref: "#/components/schemas/OnEnd"
        metadata:
          $ref: "#/components/schemas/Metadata"
        dryRun:
          type: boolean
          description: Only count the entities that match.
      examples:
      - filter:
          q: hot-lead AND lost
        op: remove
        tags:
        - hot-lead
    BatchResults:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - entity
            - status
            - problem
            properties:
              entity:
                $ref: "#/components/schemas/EntityRef"
              status:
                type: integer
                description: The HTTP status that the single call would have had.
              problem:
                oneOf:
                - $ref: "#/components/schemas/Problem"
                - type: "null"
    Order:
      type: string
      enum:
      - asc
      - desc
      default: asc
    EntitySort:
      description: "By the latest, or the number, of the kept taggings of the tags\
        \ that the condition asks for. `order=desc` reverses the whole list."
      type: string
      enum:
      - taggedAt
      - taggings
    Status:
      type: string
      enum:
      - pending
      - active
      - ended
    Pair:
      type: array
      minItems: 2
      maxItems: 2
      items:
        type: string
    OneOrMore:
      type:
      - string
      - integer
      - array
      - "null"
      items:
        type:
        - string
        - integer
    Search:
      description: The parameters of `GET entities`. One that can be repeated takes
        a list or one value.
      type: object
      properties:
        q:
          type:
          - string
          - "null"
        all:
          $ref: "#/components/schemas/OneOrMore"
        any:
          $ref: "#/components/schemas/OneOrMore"
        none:
          $ref: "#/components/schemas/OneOrMore"
        exact:
          type: boolean
        type:
          $ref: "#/components/schemas/OneOrMore"
        tagger:
          $ref: "#/components/schemas/OneOrMore"
        entity:
          oneOf:
          - $ref: "#/components/schemas/EntityNames"
          - $ref: "#/components/schemas/EntityName"
        everyTagger:
          type: boolean
        among:
          $ref: "#/components/schemas/EntityNames"
        order:
          $ref: "#/components/schemas/Order"
        count:
          type: boolean
        sort:
          $ref: "#/components/schemas/EntitySort"
        expand:
          type: string
          enum:
          - tags
          - taggings
          - "tags,taggings"
        limit:
          $ref: "#/components/schemas/Limit"
        cursor:
          type:
          - string
          - "null"
      examples:
      - q: hot-lead AND NOT lost
        among:
        - deal:1
        - deal:2
    FoundEntity:
      type: object
      required:
      - type
      - id
      properties:
        type:
          type: string
        id:
          type: string
        tags:
          type: array
          description: With `expand=tags`.
          items:
            $ref: "#/components/schemas/HeldTag"
        taggedAt:
          type:
          - string
          - "null"
          description: With `sort=taggedAt`.
        taggings:
          description: "A number with `sort=taggings`, or a list with `expand=taggings`."
          type:
          - integer
          - array
          items:
            $ref: "#/components/schemas/Tagging"
        moreTaggings:
          type: boolean
          description: With `expand=taggings`.
    FoundEntities:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/FoundEntity"
        next:
          $ref: "#/components/schemas/Next"
        total:
          type: integer
          description: With `count=true`.
    Id:
      type: object
      required:
      - id
      properties:
        id:
          type: string
        taggings:
          type: integer
          description: "Of a tagger, with `sort=taggings`."
    Ids:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Id"
        next:
          $ref: "#/components/schemas/Next"
        total:
          type: integer
          description: With `count=true`.
    Facet:
      type: object
      required:
      - id
      - name
      - label
      - color
      - count
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        color:
          type:
          - string
          - "null"
        count:
          type: integer
    Facets:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Facet"
        next:
          $ref: "#/components/schemas/Next"
        total:
          type: integer
          description: How many entities satisfy the condition.
    SimilarEntities:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - type
            - id
            - shared
            - score
            properties:
              type:
                type: string
              id:
                type: string
              shared:
                type: integer
              score:
                type: number
    Overlap:
      type: object
      required:
      - first
      - both
      - second
      - score
      - tags
      properties:
        first:
          type: integer
          description: How many only the first has.
        both:
          type: integer
        second:
          type: integer
          description: How many only the second has.
        score:
          type: number
          description: Jaccard; 0 if both are empty.
        tags:
          description: The names; null when two tags are compared.
          type:
          - object
          - "null"
          required:
          - first
          - both
          - second
          properties:
            first:
              $ref: "#/components/schemas/Texts"
            both:
              $ref: "#/components/schemas/Texts"
            second:
              $ref: "#/components/schemas/Texts"
    Tagging:
      type: object
      required:
      - entity
      - tag
      - tagger
      - status
      - appliedAt
      - startsAt
      - endsAt
      - onEnd
      - metadata
      properties:
        entity:
          $ref: "#/components/schemas/EntityRef"
        tag:
          $ref: "#/components/schemas/TagBrief"
        tagger:
          type: string
        status:
          $ref: "#/components/schemas/Status"
        appliedAt:
          $ref: "#/components/schemas/Time"
        startsAt:
          $ref: "#/components/schemas/OptionalTime"
        endsAt:
          $ref: "#/components/schemas/OptionalTime"
        onEnd:
          type: string
          enum:
          - remove
          - keep
        metadata:
          type: object
          additionalProperties: true
    Taggings:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Tagging"
        next:
          $ref: "#/components/schemas/Next"
        total:
          type: integer
          description: With `count=true`.
    TagKind:
      type: string
      enum:
      - custom
      - system
    TagBrief:
      type: object
      required:
      - id
      - name
      - label
      - color
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        color:
          type:
          - string
          - "null"
    Tag:
      type: object
      required:
      - id
      - name
      - label
      - kind
      - description
      - color
      - entityTypes
      - group
      - activateAfter
      - activeFor
      - onEnd
      - aliases
      - archived
      - metadata
      - createdAt
      - parent
      - entities
      - taggings
      - pending
      properties:
        id:
          type: string
          examples:
          - tag_01HV16H8QQHFTCKEM812V5DVD2
        name:
          type: string
          description: Normalised.
          examples:
          - hot-lead
        label:
          type: string
          description: As it was typed.
          examples:
          - Hot Lead
        kind:
          $ref: "#/components/schemas/TagKind"
        description:
          type:
          - string
          - "null"
        color:
          type:
          - string
          - "null"
        entityTypes:
          $ref: "#/components/schemas/Texts"
        group:
          type:
          - string
          - "null"
        parent:
          oneOf:
          - $ref: "#/components/schemas/TagBrief"
          - type: "null"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          type: string
          enum:
          - remove
          - keep
        aliases:
          $ref: "#/components/schemas/Texts"
        archived:
          type: boolean
        metadata:
          type: object
          additionalProperties: true
        createdAt:
          $ref: "#/components/schemas/Time"
        entities:
          type:
          - integer
          - "null"
          description: How many have it in this tenant.
        taggings:
          type:
          - integer
          - "null"
          description: Its active taggings in this tenant.
        pending:
          type:
          - integer
          - "null"
          description: Its taggings in this tenant that have yet to start.
    Tags:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Tag"
        next:
          $ref: "#/components/schemas/Next"
    LookAlikes:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - tags
            properties:
              tags:
                type: array
                description: "Up to 100, the most used first."
                items:
                  $ref: "#/components/schemas/Tag"
        next:
          $ref: "#/components/schemas/Next"
    TagEdit:
      description: "A field that is left out stays as it is, and null clears it."
      type: object
      properties:
        name:
          type:
          - string
          - "null"
        label:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
        color:
          type:
          - string
          - "null"
          pattern: "^#[0-9a-fA-F]{6}$"
        entityTypes:
          $ref: "#/components/schemas/EntityTypes"
        group:
          type:
          - string
          - "null"
          description: An entity has only the latest of a group's tags to become active.
            Groups compare as names do.
        parent:
          type:
          - string
          - "null"
          description: "The name, an alias or the id of the tag that it is under."
        activateAfter:
          $ref: "#/components/schemas/Duration"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          $ref: "#/components/schemas/OnEnd"
        aliases:
          type:
          - array
          - "null"
          items:
            type: string
        archived:
          type:
          - boolean
          - "null"
        metadata:
          $ref: "#/components/schemas/Metadata"
      examples:
      - label: Hot Lead
        color: "#d73a4a"
        entityTypes:
        - deal
        group: temperature
    Merge:
      type: object
      required:
      - into
      properties:
        into:
          type: string
    Rule:
      description: "Has at least one of `when`, `matches` and `on`, and one of `apply`\
        \ and `remove`. What is read can be saved again."
      type: object
      properties:
        name:
          type: string
          description: The name in the path.
        entityTypes:
          $ref: "#/components/schemas/EntityTypes"
        when:
          type:
          - string
          - "null"
          description: CEL over `state`.
        matches:
          type:
          - string
          - "null"
          description: A query over the entity's tags.
        "on":
          description: "One of `gained`, `lost` and `changed`."
          type:
          - object
          - "null"
          properties:
            gained:
              type: string
            lost:
              type: string
            changed:
              type: string
              description: A top-level field of the state.
            cause:
              type: array
              items:
                type: string
                enum:
                - request
                - schedule
                - rule
                - group
                - merge
                - tag-deleted
                - entity-deleted
                - import
                - undo
        apply:
          type:
          - string
          - "null"
        remove:
          type:
          - string
          - "null"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          $ref: "#/components/schemas/OnEnd"
        revert:
          type:
          - boolean
          - "null"
          description: Withdraw the tagging when the trigger is undone. Defaults to
            true without `on`.
      examples:
      - entityTypes:
        - deal
        when: state.amount >= 50000
        apply: big-deal
    Rules:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Rule"
        next:
          $ref: "#/components/schemas/Next"
    RuleSample:
      type: object
      required:
      - when
      - state
      properties:
        when:
          type: string
          examples:
          - state.amount >= 50000
        state:
          $ref: "#/components/schemas/State"
    RulePreview:
      type: object
      required:
      - matches
      - failure
      - error
      properties:
        matches:
          type: boolean
        failure:
          description: "The kind of failure, with which a rule would leave the tags\
            \ as they are."
          type:
          - string
          - "null"
          enum:
          - type-mismatch
          - invalid-value
          - cost-limit
          - null
        error:
          type:
          - string
          - "null"
          description: "Why it failed, or which missing field made it false."
    Sequence:
      type: string
      pattern: "^[0-9]{20}$"
      examples:
      - "00000000000000000042"
    Position:
      description: "An event's sequence, `-`, and a mark of its id. One from another\
        \ log is `cursor-expired`."
      type: string
      pattern: "^[0-9]{20}-[0-9a-f]{8}$"
      examples:
      - 00000000000000000042-5f3a9c1e
    EventPage:
      description: Pass `next` as the next `after`. You have caught up when it equals
        `head`.
      type: object
      required:
      - items
      - next
      - head
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Event"
        next:
          $ref: "#/components/schemas/Position"
        head:
          $ref: "#/components/schemas/Position"
    Event:
      description: CloudEvents 1.0. Its `type` says what its `data` holds. Ignore
        types that you do not know.
      oneOf:
      - $ref: "#/components/schemas/TaggingEvent"
      - $ref: "#/components/schemas/TagEvent"
      - $ref: "#/components/schemas/TagMergedEvent"
      - $ref: "#/components/schemas/EntityEvent"
      - $ref: "#/components/schemas/PolicyEvent"
      - $ref: "#/components/schemas/RuleEvent"
      - $ref: "#/components/schemas/RuleFailedEvent"
    EventAttributes:
      type: object
      required:
      - specversion
      - id
      - source
      - sequence
      - time
      - subject
      - dataversion
      - actortype
      - actorid
      properties:
        specversion:
          const: "1.0"
        id:
          type: string
        source:
          type: string
        sequence:
          $ref: "#/components/schemas/Sequence"
        time:
          $ref: "#/components/schemas/Time"
        subject:
          type: string
        dataversion:
          type: integer
        actortype:
          type: string
          enum:
          - caller
          - rule
          - schedule
          - job
        actorid:
          type: string
        requestedby:
          type: string
          description: "Who requested the job that made the event, if a job did."
        redacted:
          type: boolean
          description: "True if an erasure has put a pseudonym in it, and otherwise\
            \ absent."
    EventData:
      description: What the data of any event may hold.
      type: object
      properties:
        requestedBy:
          type: string
          description: The same as `requestedby`.
        job:
          type: string
          description: "The job of the import that made the event, if one did."
        redacted:
          type: boolean
          description: The same as the event's `redacted`.
    Cause:
      type: string
      enum:
      - request
      - schedule
      - rule
      - group
      - merge
      - tag-deleted
      - entity-deleted
      - import
      - undo
    TaggingEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - tagging.applied
            - tagging.updated
            - tagging.activated
            - tagging.deactivated
            - tagging.expired
            - tagging.removed
          data:
            $ref: "#/components/schemas/TaggingEventData"
    TaggingEventData:
      description: "The tagging as it now is or, if it has expired or been removed,\
        \ as it was."
      allOf:
      - $ref: "#/components/schemas/EventData"
      - $ref: "#/components/schemas/Tagging"
      - type: object
        required:
        - cause
        - effect
        properties:
          cause:
            $ref: "#/components/schemas/Cause"
          effect:
            type:
            - string
            - "null"
            enum:
            - gained
            - lost
            - null
            description: Whether the entity came to have the tag or ceased to.
          previous:
            description: "What an update, or an apply after the tagging's end, has\
              \ replaced."
            type: object
            required:
            - status
            - appliedAt
            - startsAt
            - endsAt
            - onEnd
            - metadata
            properties:
              status:
                $ref: "#/components/schemas/Status"
              appliedAt:
                $ref: "#/components/schemas/Time"
              startsAt:
                $ref: "#/components/schemas/OptionalTime"
              endsAt:
                $ref: "#/components/schemas/OptionalTime"
              onEnd:
                type: string
                enum:
                - remove
                - keep
              metadata:
                type: object
                additionalProperties: true
    RecordedTag:
      description: A tag without its counts. An event from before format 2 has no
        `parent`.
      type: object
      required:
      - id
      - name
      - label
      - kind
      - description
      - color
      - entityTypes
      - group
      - activateAfter
      - activeFor
      - onEnd
      - aliases
      - archived
      - metadata
      - createdAt
      properties:
        id:
          type: string
        name:
          type: string
        label:
          type: string
        kind:
          $ref: "#/components/schemas/TagKind"
        description:
          type:
          - string
          - "null"
        color:
          type:
          - string
          - "null"
        entityTypes:
          $ref: "#/components/schemas/Texts"
        group:
          type:
          - string
          - "null"
        parent:
          oneOf:
          - $ref: "#/components/schemas/TagBrief"
          - type: "null"
        activateAfter:
          $ref: "#/components/schemas/Duration"
        activeFor:
          $ref: "#/components/schemas/Duration"
        onEnd:
          type: string
          enum:
          - remove
          - keep
        aliases:
          $ref: "#/components/schemas/Texts"
        archived:
          type: boolean
        metadata:
          type: object
          additionalProperties: true
        createdAt:
          $ref: "#/components/schemas/Time"
    TagEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - tag.created
            - tag.updated
            - tag.deleted
          data:
            $ref: "#/components/schemas/TagEventData"
    TagEventData:
      allOf:
      - $ref: "#/components/schemas/EventData"
      - $ref: "#/components/schemas/RecordedTag"
      - type: object
        properties:
          cause:
            $ref: "#/components/schemas/Cause"
          previous:
            description: "If a deletion, a merge or an undo has moved or archived\
              \ the tag."
            type: object
            required:
            - parent
            - archived
            properties:
              parent:
                type:
                - string
                - "null"
                description: The parent's id.
              archived:
                type: boolean
          from:
            $ref: "#/components/schemas/TagBrief"
            description: The tag that a restored one had been merged into.
    TagMergedEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - tag.merged
          data:
            $ref: "#/components/schemas/TagMergedEventData"
    TagMergedEventData:
      allOf:
      - $ref: "#/components/schemas/EventData"
      - $ref: "#/components/schemas/RecordedTag"
      - type: object
        required:
        - into
        properties:
          into:
            $ref: "#/components/schemas/TagBrief"
    EntityEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - entity.updated
            - entity.deleted
          data:
            $ref: "#/components/schemas/EntityEventData"
    EntityEventData:
      allOf:
      - $ref: "#/components/schemas/EventData"
      - type: object
        required:
        - entity
        - fields
        properties:
          entity:
            $ref: "#/components/schemas/EntityRef"
          fields:
            $ref: "#/components/schemas/Texts"
            description: The top-level fields of its state that changed.
    PolicyEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - policy.updated
          data:
            $ref: "#/components/schemas/PolicyEventData"
    PolicyEventData:
      allOf:
      - $ref: "#/components/schemas/EventData"
      - $ref: "#/components/schemas/Policy"
    RuleEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - rule.saved
            - rule.deleted
          data:
            $ref: "#/components/schemas/RuleEventData"
    RuleEventData:
      allOf:
      - $ref: "#/components/schemas/EventData"
      - type: object
        required:
        - rule
        properties:
          rule:
            type: string
            description: Its name.
    RuleFailedEvent:
      allOf:
      - $ref: "#/components/schemas/EventAttributes"
      - type: object
        required:
        - type
        - data
        properties:
          type:
            type: string
            enum:
            - rule.failed
          data:
            $ref: "#/components/schemas/RuleFailedEventData"
    RuleFailedEventData:
      allOf:
      - $ref: "#/components/schemas/RuleEventData"
      - type: object
        required:
        - entity
        - tag
        - code
        - detail
        properties:
          entity:
            $ref: "#/components/schemas/EntityRef"
          tag:
            $ref: "#/components/schemas/TagBrief"
          code:
            type: string
            description: That of the refusal or of the condition's failure.
          detail:
            type: string
    WebhookEdit:
      type: object
      properties:
        url:
          type: string
          description: Needed to create one.
        contentType:
          type:
          - string
          - "null"
          enum:
          - application/json
          - application/cloudevents+json
          - null
          description: The `Content-Type` of its requests; `application/json` by default.
            The body is the same.
        types:
          type:
          - array
          - string
          - "null"
          items:
            type: string
          description: "Types, or families such as `tagging.*`."
        tags:
          type:
          - array
          - "null"
          items:
            type: string
          description: "They resolve, or are created, as in an apply."
        effect:
          type:
          - string
          - "null"
          enum:
          - gained
          - lost
          - null
        paused:
          type:
          - boolean
          - "null"
        position:
          type:
          - string
          - integer
          - "null"
          description: "Go on after this sequence, or from `oldest` or `head`. A system\
            \ webhook takes no sequence."
        since:
          type:
          - string
          - "null"
          description: Go on with the first event recorded at or after this time.
    Webhook:
      type: object
      required:
      - id
      - url
      - contentType
      - types
      - tags
      - effect
      - paused
      - position
      - lag
      - lastError
      - createdAt
      properties:
        id:
          type: string
        url:
          type: string
        contentType:
          type: string
          enum:
          - application/json
          - application/cloudevents+json
        types:
          $ref: "#/components/schemas/Texts"
        tags:
          $ref: "#/components/schemas/Texts"
        effect:
          type:
          - string
          - "null"
          enum:
          - gained
          - lost
          - null
        paused:
          type: boolean
        position:
          type:
          - string
          - "null"
          description: "The last sequence delivered or passed over. Null for a system\
            \ webhook, unless `tenant` is given."
        lag:
          type:
          - integer
          - "null"
          description: "Events after the position, whether or not they match."
        lastError:
          type:
          - string
          - "null"
          description: "Why the latest attempt failed, or why it paused itself."
        createdAt:
          $ref: "#/components/schemas/Time"
        secret:
          type: string
          description: Only in the reply that creates it.
    ImportResult:
      type: object
      required:
      - rows
      - applied
      - unchanged
      - skipped
      - rejected
      - createdTags
      - newTags
      - ignoredColumns
      - warnings
      - problems
      properties:
        job:
          type:
          - string
          - "null"
          description: "What to undo to take the import back. Null for a restore,\
            \ a dry run, and a file with no good row."
        rows:
          type: integer
          description: "Rows that are not blank; of a backup, its records."
        applied:
          type: integer
          description: Taggings that were made or changed.
        unchanged:
          type: integer
          description: Taggings that already stood as the file says.
        skipped:
          type: integer
          description: "Rows with no tag, or left to the rule that is their tagger."
        rejected:
          type: integer
          description: Rows that were left out for a problem.
        createdTags:
          type: integer
          description: Tags that were made.
        newTags:
          type: array
          maxItems: 1000
          items:
            type: string
          description: The labels of the first of those.
        ignoredColumns:
          $ref: "#/components/schemas/Texts"
        warnings:
          type: array
          description: "What may have been misread, each kind once."
          items:
            type: object
            required:
            - code
            - detail
            properties:
              code:
                type: string
              detail:
                type: string
        preview:
          $ref: "#/components/schemas/ImportPreview"
        rejects:
          type: array
          items:
            type: string
          description: "If asked for: pieces of text that, joined, are a CSV file\
            \ of the rejected rows."
        problems:
          type: array
          maxItems: 100
          items:
            type: object
            required:
            - line
            - code
            - detail
            properties:
              line:
                type: integer
              code:
                type: string
              detail:
                type: string
    ImportPreview:
      type: object
      description: How the start of a file is read. A dry run's result has one.
      required:
      - separator
      - headerLine
      - headings
      - columns
      - split
      - sheets
      - rows
      properties:
        separator:
          type:
          - string
          - "null"
          description: Null for a workbook.
        headerLine:
          type: integer
        headings:
          type: array
          items:
            type: string
          description: "A blank one is named by its position, as `Column 1`."
        columns:
          type: object
          description: "The headings from which each column, such as `entity_id`,\
            \ is read."
          additionalProperties:
            $ref: "#/components/schemas/Texts"
        split:
          type:
          - string
          - "null"
          description: "The option that the file's lists need, if it would be refused\
            \ without one."
        sheets:
          $ref: "#/components/schemas/Texts"
        rows:
          type: array
          maxItems: 10
          items:
            type: object
            required:
            - line
            - cells
            - entity
            - tags
            properties:
              line:
                type: integer
              cells:
                $ref: "#/components/schemas/Texts"
              entity:
                type:
                - string
                - "null"
                description: "As `deal:42`. Null if the row has no tag, or cannot\
                  \ be read."
              tags:
                $ref: "#/components/schemas/Texts"
    Jobs:
      type: object
      required:
      - items
      - next
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Job"
        next:
          type:
          - string
          - "null"
    Policy:
      type: object
      properties:
        customTags:
          description: "`open`: applying an unknown name creates the tag. `declared`:\
            \ create it first. `none`: system tags only."
          type: string
          enum:
          - open
          - declared
          - none
        entityTypes:
          $ref: "#/components/schemas/EntityTypes"
        maxTags:
          type: integer
          minimum: 0
        maxTagsPerEntity:
          type: integer
          minimum: 0
          maximum: 5000
        maxTaggingsPerEntity:
          type: integer
          minimum: 0
          maximum: 100000
        singleValued:
          type: array
          maxItems: 100
          items:
            type: string
          description: Keys that have one value on an entity.
      examples:
      - customTags: declared
        entityTypes:
        - deal
        - customer
    Caller:
      type: object
      required:
      - name
      - role
      - tenants
      properties:
        name:
          type: string
        role:
          type: string
          enum:
          - reader
          - tagger
          - writer
          - admin
        tenants:
          type: array
          items:
            type: string
          description: '`*` stands for all.'
    Health:
      type: object
      required:
      - status
      properties:
        status:
          const: up
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key or a JSON Web Token. A server with no `auth` needs neither.
tags:
- name: Entities
  description: Apply and remove tags. A write is all or none on one entity.
- name: Questions
  description: "Take the active taggings, keep those that pass `type`, `tagger` and\
    \ `entity`, and test the condition on the kept tags."
- name: Tags
  description: "The catalog: a tenant's custom tags, and the system tags that all\
    \ tenants see."
- name: Rules
  description: Tags that apply themselves from an entity's state and its other tags.
- name: Events
  description: "Every change, numbered from 1 in each tenant with no gap."
- name: Webhooks
  description: "Events posted to a URL: in order, at least once, signed as Standard\
    \ Webhooks."
- name: Files
  description: "Taggings as CSV, and whole tenants as backups."
- name: Tenants
  description: "Tenants, their policies and their jobs."
- name: Server
  description: "Credentials, health, metrics and documentation."
paths:
  /v1/tenants/{tenant}/entities/{type}/{id}:
    get:
      tags:
      - Entities
      operationId: getEntity
      summary: Read an entity. An unknown one has no tags.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/withTaggings"
      - name: asOf
        in: query
        description: "The tags that it had at this past time, and a null state."
        schema:
          type: string
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Entities
      operationId: deleteEntity
      summary: Forget its taggings and state. Fires no rule.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/erase"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        "204":
          description: It is forgotten.
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities/{type}/{id}/history:
    get:
      tags:
      - Entities
      operationId: entityHistory
      summary: "The entity's events, newest first."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - name: tag
        in: query
        description: Only events about any of these tags.
        schema:
          $ref: "#/components/schemas/Texts"
      - name: from
        in: query
        description: Only events whose `time` is this or later.
        schema:
          type: string
      - name: to
        in: query
        description: Only events whose `time` is before this.
        schema:
          type: string
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of events.
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - next
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Event"
                  next:
                    $ref: "#/components/schemas/Next"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities/{type}/{id}/tags:
    post:
      tags:
      - Entities
      operationId: applyTags
      summary: Apply tags. A repeat changes only the fields that it gives.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/withTaggings"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Apply"
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
    put:
      tags:
      - Entities
      operationId: replaceTags
      summary: Make these tags one tagger's whole set on the entity.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/withTaggings"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Apply"
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities/{type}/{id}/tags/{tag}:
    delete:
      tags:
      - Entities
      operationId: removeTag
      summary: Remove a tag. Removing what is not there succeeds.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - name: tagger
        in: query
        description: Remove only this tagger's.
        schema:
          type: string
      - $ref: "#/components/parameters/withTaggings"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities/{type}/{id}/state:
    put:
      tags:
      - Entities
      operationId: putState
      summary: Store the object that describes the entity to rules.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/withTaggings"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/State"
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      tags:
      - Entities
      operationId: patchState
      summary: Merge into the entity's state.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/withTaggings"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/State"
          application/json:
            schema:
              $ref: "#/components/schemas/State"
      responses:
        "200":
          $ref: "#/components/responses/Entity"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/lookup:
    post:
      tags:
      - Entities
      operationId: lookUp
      summary: "Read up to 1,000 entities at once."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/withTaggings"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Lookup"
      responses:
        "200":
          description: "The entities, in the order asked."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EntityList"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/batch:
    post:
      tags:
      - Entities
      operationId: batch
      summary: "Run operations in order, each all or none on each entity."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Batch"
      responses:
        "200":
          description: One result for each operation and entity.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BatchResults"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/bulk:
    post:
      tags:
      - Entities
      operationId: bulk
      summary: Apply or remove tags on every entity that a filter selects.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Bulk"
      responses:
        "200":
          $ref: "#/components/responses/Matched"
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/taggers/{id}:
    delete:
      tags:
      - Entities
      operationId: removeTagger
      summary: Remove all that a tagger applied.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - name: id
        in: path
        required: true
        schema:
          type: string
      - $ref: "#/components/parameters/erase"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities:
    get:
      tags:
      - Questions
      operationId: listEntities
      summary: Entities whose kept tags satisfy the condition.
      parameters:
      - $ref: "#/components/parameters/tenant"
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
      - name: sort
        in: query
        schema:
          $ref: "#/components/schemas/EntitySort"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: "In entity order, unless `sort` is given."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FoundEntities"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/search:
    post:
      tags:
      - Questions
      operationId: search
      summary: "The same with a body, which can also filter a list of entities."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Search"
      responses:
        "200":
          description: "In entity order, or in the order of `among`."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FoundEntities"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
  /v1/tenants/{tenant}/taggers:
    get:
      tags:
      - Questions
      operationId: listTaggers
      summary: Taggers whose kept tags satisfy the condition.
      parameters:
      - $ref: "#/components/parameters/tenant"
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
      - name: sort
        in: query
        description: "By their kept taggings, most first."
        schema:
          type: string
          enum:
          - taggings
      - name: everyEntity
        in: query
        description: Only those who tagged each named entity.
        schema:
          type: boolean
      responses:
        "200":
          description: "By id, unless `sort` is given."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ids"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/facets:
    get:
      tags:
      - Questions
      operationId: listFacets
      summary: "Tags on the entities that satisfy the condition, with exact counts."
      parameters:
      - $ref: "#/components/parameters/tenant"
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
      - name: parent
        in: query
        description: Count each child of this tag with all below it.
        schema:
          type: string
      - name: roots
        in: query
        description: Count each root with all below it.
        schema:
          type: boolean
      - name: from
        in: query
        description: Keep taggings applied at this time or later.
        schema:
          type: string
      - name: to
        in: query
        description: Keep taggings applied before this time.
        schema:
          type: string
      - name: by
        in: query
        description: What to count.
        schema:
          type: string
          enum:
          - entities
          - taggings
          default: entities
      responses:
        "200":
          description: "By count descending, then name."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Facets"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/entities/{type}/{id}/similar:
    get:
      tags:
      - Questions
      operationId: listSimilar
      summary: Other entities that share a tag with this one.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/entityType"
      - $ref: "#/components/parameters/entityId"
      - $ref: "#/components/parameters/types"
      - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: "The exact top by Jaccard score, then entity order."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SimilarEntities"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/compare:
    get:
      tags:
      - Questions
      operationId: compare
      summary: "Compare two entities, two taggers or two tags. Give one parameter\
        \ twice."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - name: entity
        in: query
        schema:
          $ref: "#/components/schemas/Pair"
      - name: tagger
        in: query
        schema:
          $ref: "#/components/schemas/Pair"
      - name: tag
        in: query
        schema:
          $ref: "#/components/schemas/Pair"
      responses:
        "200":
          description: "How their tags overlap; for two tags, their entities."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Overlap"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/taggings:
    get:
      tags:
      - Questions
      operationId: listTaggings
      summary: "Taggings of any status, by one of their times."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/types"
      - $ref: "#/components/parameters/taggers"
      - $ref: "#/components/parameters/entities"
      - $ref: "#/components/parameters/order"
      - $ref: "#/components/parameters/count"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - name: by
        in: query
        description: "`applied` needs `tag`, `entity` or `tagger`. The others list\
          \ the taggings that have that time."
        schema:
          type: string
          enum:
          - applied
          - start
          - end
          default: applied
      - name: from
        in: query
        description: Inclusive.
        schema:
          type: string
      - name: to
        in: query
        description: Exclusive.
        schema:
          type: string
      - name: tag
        in: query
        schema:
          $ref: "#/components/schemas/Texts"
      - name: status
        in: query
        schema:
          type: array
          items:
            $ref: "#/components/schemas/Status"
      responses:
        "200":
          description: "Ties go by entity, tag id, then tagger."
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Taggings"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/tags:
    get:
      tags:
      - Tags
      operationId: listTags
      summary: "Custom and system tags, with their counts in this tenant."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/prefix"
      - $ref: "#/components/parameters/allowedOn"
      - $ref: "#/components/parameters/archived"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - $ref: "#/components/parameters/tagKind"
      - $ref: "#/components/parameters/tagSort"
      - $ref: "#/components/parameters/tagSearch"
      - $ref: "#/components/parameters/tagParent"
      - $ref: "#/components/parameters/tagRoots"
      - $ref: "#/components/parameters/tagGroup"
      responses:
        "200":
          description: A page of tags.
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tags"
        default:
          $ref: "#/components/responses/Problem"
    post:
      tags:
      - Tags
      operationId: createTag
      summary: "Create a custom tag from a name, a label or both."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TagEdit"
      responses:
        "201":
          description: The new tag.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/tags/{tag}:
    get:
      tags:
      - Tags
      operationId: getTag
      summary: Read a tag.
      responses:
        "200":
          description: The tag.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
    patch:
      tags:
      - Tags
      operationId: updateTag
      summary: Change a custom tag. A new name keeps the old one as an alias.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/TagEdit"
          application/json:
            schema:
              $ref: "#/components/schemas/TagEdit"
      responses:
        "200":
          description: The tag as it now is.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Tags
      operationId: deleteTag
      summary: "Archive a custom tag now, then remove its taggings and it."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/tags/{tag}/merge:
    post:
      tags:
      - Tags
      operationId: mergeTag
      summary: Move a custom tag's taggings and names to another tag.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Merge"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/tag-duplicates:
    get:
      tags:
      - Tags
      operationId: listLookAlikes
      summary: "Groups of live tags whose names differ only by accents, punctuation\
        \ or spacing."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The most used group first.
          headers:
            Tagyard-As-Of:
              $ref: "#/components/headers/AsOf"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LookAlikes"
        default:
          $ref: "#/components/responses/Problem"
  /v1/system/tags:
    get:
      tags:
      - Tags
      operationId: listSystemTags
      summary: "The system tags, by name."
      parameters:
      - $ref: "#/components/parameters/prefix"
      - $ref: "#/components/parameters/allowedOn"
      - $ref: "#/components/parameters/archived"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - $ref: "#/components/parameters/tagKind"
      - $ref: "#/components/parameters/tagSort"
      - $ref: "#/components/parameters/tagSearch"
      - $ref: "#/components/parameters/tagParent"
      - $ref: "#/components/parameters/tagRoots"
      - $ref: "#/components/parameters/tagGroup"
      responses:
        "200":
          description: "A page of tags, with null counts."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tags"
        default:
          $ref: "#/components/responses/Problem"
    post:
      tags:
      - Tags
      operationId: createSystemTag
      summary: Create a tag that every tenant sees.
      parameters:
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TagEdit"
      responses:
        "201":
          description: The new tag.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
  /v1/system/tags/{tag}:
    get:
      tags:
      - Tags
      operationId: getSystemTag
      summary: Read a system tag.
      responses:
        "200":
          description: "The tag, with null counts."
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tag"
    patch:
      tags:
      - Tags
      operationId: updateSystemTag
      summary: Change or archive a system tag.
      parameters:
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/TagEdit"
          application/json:
            schema:
              $ref: "#/components/schemas/TagEdit"
      responses:
        "200":
          description: The tag as it now is.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tag"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/rules:
    get:
      tags:
      - Rules
      operationId: listRules
      summary: The tenant's rules.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rules"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/rules/{name}:
    get:
      tags:
      - Rules
      operationId: getRule
      summary: Read a rule.
      responses:
        "200":
          description: The rule.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rule"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/ruleName"
    put:
      tags:
      - Rules
      operationId: saveRule
      summary: "Save a rule, and run it over existing entities if it applies to them."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/ruleName"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/ifNoneMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Rule"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Rules
      operationId: deleteRule
      summary: "Delete a rule, and withdraw what it stands for."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/ruleName"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/rule-previews:
    post:
      tags:
      - Rules
      operationId: previewRule
      summary: Try a condition on a sample state. Stores nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RuleSample"
      responses:
        "200":
          description: What the condition makes of the state.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RulePreview"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
  /v1/system/rules:
    get:
      tags:
      - Rules
      operationId: listSystemRules
      summary: "The rules that run in every tenant, before its own."
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rules"
        default:
          $ref: "#/components/responses/Problem"
  /v1/system/rules/{name}:
    get:
      tags:
      - Rules
      operationId: getSystemRule
      summary: Read a system rule.
      responses:
        "200":
          description: The rule.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rule"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/ruleName"
    put:
      tags:
      - Rules
      operationId: saveSystemRule
      summary: "Save a system rule, which names only system tags."
      parameters:
      - $ref: "#/components/parameters/ruleName"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/ifNoneMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Rule"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Rules
      operationId: deleteSystemRule
      summary: Delete a system rule.
      parameters:
      - $ref: "#/components/parameters/ruleName"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/events:
    get:
      tags:
      - Events
      operationId: listEvents
      summary: Events after a position. A filtered page may be empty and still advance.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/eventsAfter"
      - $ref: "#/components/parameters/eventTypes"
      - $ref: "#/components/parameters/eventTags"
      - $ref: "#/components/parameters/eventEntities"
      - $ref: "#/components/parameters/eventEffect"
      - $ref: "#/components/parameters/eventsSince"
      - name: wait
        in: query
        description: "Wait up to this long for an event, such as `PT20S`; at most\
          \ a minute."
        schema:
          type: string
      - $ref: "#/components/parameters/lastEventId"
      responses:
        "200":
          description: "A page of the feed. With `Accept: text/event-stream`, it answers\
            \ as `streamEvents` does."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventPage"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/events/stream:
    get:
      tags:
      - Events
      operationId: streamEvents
      summary: "Events after a position, live, as server-sent events."
      parameters:
      - $ref: "#/components/parameters/tenant"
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
                description: "Each message has its position as its `id`, and the event\
                  \ as its `data`."
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/webhooks:
    get:
      tags:
      - Webhooks
      operationId: listWebhooks
      summary: The tenant's webhooks.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          $ref: "#/components/responses/Webhooks"
        default:
          $ref: "#/components/responses/Problem"
    post:
      tags:
      - Webhooks
      operationId: createWebhook
      summary: "Post each matching event to a URL, from now on."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
            example:
              url: https://crm.example/hooks/tags
              types:
              - tagging.*
              effect: gained
      responses:
        "201":
          $ref: "#/components/responses/CreatedWebhook"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/webhooks/{id}:
    get:
      tags:
      - Webhooks
      operationId: getWebhook
      summary: "A webhook, and how far it has got."
      responses:
        "200":
          $ref: "#/components/responses/Webhook"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/webhookId"
    patch:
      tags:
      - Webhooks
      operationId: updateWebhook
      summary: "Change, pause, resume or rewind a webhook."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/webhookId"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
      responses:
        "200":
          $ref: "#/components/responses/Webhook"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Webhooks
      operationId: deleteWebhook
      summary: Delete a webhook.
      responses:
        "204":
          description: It is gone.
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/webhookId"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/system/webhooks:
    get:
      tags:
      - Webhooks
      operationId: listSystemWebhooks
      summary: The webhooks that take every tenant's events.
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          $ref: "#/components/responses/Webhooks"
        default:
          $ref: "#/components/responses/Problem"
    post:
      tags:
      - Webhooks
      operationId: createSystemWebhook
      summary: "Post each matching event of any tenant to a URL, from now on."
      parameters:
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
            example:
              url: https://crm.example/hooks/tags
              types:
              - tagging.*
              effect: gained
      responses:
        "201":
          $ref: "#/components/responses/CreatedWebhook"
        default:
          $ref: "#/components/responses/Problem"
  /v1/system/webhooks/{id}:
    get:
      tags:
      - Webhooks
      operationId: getSystemWebhook
      summary: "A webhook, and how far it has got."
      parameters:
      - $ref: "#/components/parameters/webhookId"
      - name: tenant
        in: query
        description: Shows the position and lag in this tenant.
        schema:
          $ref: "#/components/schemas/Slug"
      responses:
        "200":
          $ref: "#/components/responses/Webhook"
        default:
          $ref: "#/components/responses/Problem"
    patch:
      tags:
      - Webhooks
      operationId: updateSystemWebhook
      summary: "Change, pause, resume or rewind a webhook."
      parameters:
      - $ref: "#/components/parameters/webhookId"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/WebhookEdit"
      responses:
        "200":
          $ref: "#/components/responses/Webhook"
        default:
          $ref: "#/components/responses/Problem"
    delete:
      tags:
      - Webhooks
      operationId: deleteSystemWebhook
      summary: Delete a webhook.
      responses:
        "204":
          description: It is gone.
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/webhookId"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/import:
    post:
      tags:
      - Files
      operationId: importFile
      summary: "Apply each row of a CSV file or a workbook, or restore a backup into\
        \ an empty tenant."
      description: "The query parameters are not for a backup. Any of the files may\
        \ have the Content-Encoding gzip. A restore needs the role admin, refuses\
        \ a backup that has been changed, and pauses the webhooks that it brings."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/importType"
      - $ref: "#/components/parameters/importColumn"
      - $ref: "#/components/parameters/importSplit"
      - $ref: "#/components/parameters/importSeparator"
      - $ref: "#/components/parameters/importHeaderLine"
      - $ref: "#/components/parameters/importSheet"
      - $ref: "#/components/parameters/importTagger"
      - $ref: "#/components/parameters/importZone"
      - $ref: "#/components/parameters/importEncoding"
      - $ref: "#/components/parameters/importDateFormat"
      - $ref: "#/components/parameters/importNoRules"
      - $ref: "#/components/parameters/importDryRun"
      - name: rejects
        in: query
        description: Adds every rejected row to the result.
        schema:
          type: boolean
          default: false
      requestBody:
        required: true
        content:
          text/csv:
            schema:
              type: string
            example: |
              entity_type,entity_id,tag
              deal,42,Hot Lead
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/gzip:
            schema:
              type: string
              format: binary
          application/x-ndjson:
            schema:
              type: string
      responses:
        "200":
          description: "Good rows are in, and bad rows are named."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/import/preview:
    post:
      tags:
      - Files
      operationId: previewImport
      summary: "Show how the start of a file is read, even if it lacks a needed column."
      description: "It writes nothing. Of a CSV file, the first megabyte is enough."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/importType"
      - $ref: "#/components/parameters/importColumn"
      - $ref: "#/components/parameters/importSplit"
      - $ref: "#/components/parameters/importSeparator"
      - $ref: "#/components/parameters/importHeaderLine"
      - $ref: "#/components/parameters/importSheet"
      - $ref: "#/components/parameters/importTagger"
      - $ref: "#/components/parameters/importZone"
      - $ref: "#/components/parameters/importEncoding"
      - $ref: "#/components/parameters/importDateFormat"
      - $ref: "#/components/parameters/importNoRules"
      - $ref: "#/components/parameters/importDryRun"
      requestBody:
        required: true
        content:
          text/csv:
            schema:
              type: string
            example: |
              entity_type,entity_id,tag
              deal,42,Hot Lead
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/gzip:
            schema:
              type: string
              format: binary
      responses:
        "200":
          description: "The layout, and the first rows."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportPreview"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/export:
    get:
      tags:
      - Files
      operationId: exportFile
      summary: "Stream the tenant out as a backup, or its taggings as CSV."
      description: "The file holds the tenant as it was at one sequence, even if it\
        \ is in use. A backup ends with a checksum. The parameters after `format`\
        \ are for CSV alone."
      parameters:
      - $ref: "#/components/parameters/tenant"
      - name: format
        in: query
        schema:
          type: string
          enum:
          - ndjson
          - csv
          default: ndjson
      - $ref: "#/components/parameters/q"
      - $ref: "#/components/parameters/all"
      - $ref: "#/components/parameters/any"
      - $ref: "#/components/parameters/none"
      - $ref: "#/components/parameters/exact"
      - $ref: "#/components/parameters/types"
      - $ref: "#/components/parameters/taggers"
      - $ref: "#/components/parameters/entities"
      - $ref: "#/components/parameters/everyTagger"
      - name: bom
        in: query
        description: "Starts the file with a byte-order mark, for Excel."
        schema:
          type: boolean
          default: false
      responses:
        "200":
          description: The file.
          content:
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants:
    get:
      tags:
      - Tenants
      operationId: listTenants
      summary: The tenants that have been written to.
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: By id.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ids"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}:
    delete:
      tags:
      - Tenants
      operationId: eraseTenant
      summary: "Erase a tenant, events included. Its job is a system job, and meanwhile\
        \ its writes get 503."
      responses:
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/policy:
    get:
      tags:
      - Tenants
      operationId: getPolicy
      summary: What the tenant allows.
      responses:
        "200":
          description: "The policy, with every field."
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
    put:
      tags:
      - Tenants
      operationId: setPolicy
      summary: Set the policy. A field that is left out takes its default.
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/ifMatch"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Policy"
      responses:
        "200":
          description: "The policy, with every field."
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
        default:
          $ref: "#/components/responses/Problem"
  /v1/tenants/{tenant}/undo:
    post:
      tags:
      - Tenants
      operationId: undo
      summary: "Take back a job's changes, or one caller's in a span of time."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: "Give `job` alone, or `actor` and `from`."
              type: object
              additionalProperties: false
              properties:
                job:
                  type:
                  - string
                  - "null"
                actor:
                  type:
                  - string
                  - "null"
                from:
                  $ref: "#/components/schemas/OptionalTime"
                to:
                  $ref: "#/components/schemas/OptionalTime"
                dryRun:
                  type: boolean
                  description: Only count the changes to taggings.
      responses:
        "200":
          $ref: "#/components/responses/Matched"
        "202":
          $ref: "#/components/responses/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/tenants/{tenant}/jobs:
    get:
      tags:
      - Tenants
      operationId: listJobs
      summary: The tenant's jobs.
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Jobs"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/jobStatus"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
  /v1/tenants/{tenant}/jobs/{id}:
    get:
      tags:
      - Tenants
      operationId: getJob
      summary: Follow a job.
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/jobId"
    delete:
      tags:
      - Tenants
      operationId: cancelJob
      summary: Stop a bulk change or an undo. What it has done stays.
      responses:
        "200":
          description: "The job, cancelled unless it had already ended."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/jobId"
      - $ref: "#/components/parameters/idempotencyKey"
  /v1/system/jobs:
    get:
      tags:
      - Tenants
      operationId: listSystemJobs
      summary: "Erasures, and the jobs of system rules."
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Jobs"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/jobStatus"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
  /v1/system/jobs/{id}:
    get:
      tags:
      - Tenants
      operationId: getSystemJob
      summary: "Follow an erasure, or a system rule's job."
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - $ref: "#/components/parameters/jobId"
  /v1/me:
    get:
      tags:
      - Server
      operationId: me
      summary: What the credentials allow.
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Caller"
        default:
          $ref: "#/components/responses/Problem"
  /metrics:
    get:
      tags:
      - Server
      operationId: getMetrics
      summary: "This node's metrics, for Prometheus."
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain: {}
        default:
          $ref: "#/components/responses/Problem"
  /health/live:
    get:
      tags:
      - Server
      operationId: live
      security: []
      summary: Whether the process answers.
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          $ref: "#/components/responses/Problem"
  /health/ready:
    get:
      tags:
      - Server
      operationId: ready
      security: []
      summary: "Whether the store answers too. If not, 503."
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          $ref: "#/components/responses/Problem"
  /openapi.json:
    get:
      tags:
      - Server
      operationId: getOpenApi
      security: []
      summary: This document.
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json: {}
        default:
          $ref: "#/components/responses/Problem"
  /docs:
    get:
      tags:
      - Server
      operationId: getDocs
      security: []
      summary: This document as a page.
      responses:
        "200":
          description: The page.
          content:
            text/html: {}
        default:
          $ref: "#/components/responses/Problem"
  /docs/{file}:
    get:
      tags:
      - Server
      operationId: getDocsFile
      security: []
      summary: A file that the page needs.
      responses:
        "200":
          description: The file.
          content:
            text/javascript: {}
            text/css: {}
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - name: file
        in: path
        required: true
        schema:
          type: string
  /:
    get:
      tags:
      - Server
      operationId: getConsole
      security: []
      summary: The web console.
      responses:
        "200":
          $ref: "#/components/responses/ConsoleFile"
        "304":
          description: The browser's copy is current.
        default:
          $ref: "#/components/responses/Problem"
  /console/{file}:
    get:
      tags:
      - Server
      operationId: getConsoleFile
      security: []
      summary: A file that the console needs. Their names may change in any release.
      responses:
        "200":
          $ref: "#/components/responses/ConsoleFile"
        "304":
          description: The browser's copy is current.
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - name: file
        in: path
        required: true
        schema:
          type: string
  /console/{folder}/{file}:
    get:
      tags:
      - Server
      operationId: getConsoleFolderFile
      security: []
      summary: A file in one of the console's folders.
      responses:
        "200":
          $ref: "#/components/responses/ConsoleFile"
        "304":
          description: The browser's copy is current.
        default:
          $ref: "#/components/responses/Problem"
      parameters:
      - name: folder
        in: path
        required: true
        schema:
          type: string
      - name: file
        in: path
        required: true
        schema:
          type: string
security:
- bearer: []
