tags:
  - {name: Tags, description: "The catalog: a tenant's custom tags, and the system tags that all tenants see."}
paths:
  /v1/tenants/{tenant}/tags:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Tags]
      operationId: listTags
      summary: Custom and system tags, with their counts in this tenant.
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
          description: A page of tags.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tags"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Tags]
      operationId: createTag
      summary: Create a custom tag from a name, a label or both.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TagEdit"}
      responses:
        "201":
          description: The new tag.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/tags/{tag}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
    get:
      tags: [Tags]
      operationId: getTag
      summary: Read a tag.
      responses:
        "200":
          description: The tag.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Tags]
      operationId: updateTag
      summary: Change a custom tag. A new name keeps the old one as an alias.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: {$ref: "#/components/schemas/TagEdit"}
          application/json:
            schema: {$ref: "#/components/schemas/TagEdit"}
      responses:
        "200":
          description: The tag as it now is.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Tags]
      operationId: deleteTag
      summary: Archive a custom tag now, then remove its taggings and it.
      parameters:
        - $ref: "#/components/parameters/actor"
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/tags/{tag}/merge:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/tag"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Tags]
      operationId: mergeTag
      summary: Move a custom tag's taggings and names to another tag.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Merge"}
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/tag-duplicates:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Tags]
      operationId: listLookAlikes
      summary: Groups of live tags whose names differ only by accents, punctuation or spacing.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: The most used group first.
          headers:
            Tagyard-As-Of: {$ref: "#/components/headers/AsOf"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LookAlikes"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/tags:
    get:
      tags: [Tags]
      operationId: listSystemTags
      summary: The system tags, by name.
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
          description: A page of tags, with null counts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tags"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Tags]
      operationId: createSystemTag
      summary: Create a tag that every tenant sees.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TagEdit"}
      responses:
        "201":
          description: The new tag.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/tags/{tag}:
    parameters:
      - $ref: "#/components/parameters/tag"
    get:
      tags: [Tags]
      operationId: getSystemTag
      summary: Read a system tag.
      responses:
        "200":
          description: The tag, with null counts.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Tags]
      operationId: updateSystemTag
      summary: Change or archive a system tag.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: {$ref: "#/components/schemas/TagEdit"}
          application/json:
            schema: {$ref: "#/components/schemas/TagEdit"}
      responses:
        "200":
          description: The tag as it now is.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tag"}
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    tagKind: {name: kind, in: query, schema: {$ref: "#/components/schemas/TagKind"}}
    tagSort: {name: sort, in: query, description: "`count` is by `entities` descending, then by name.", schema: {type: string, enum: [name, count], default: name}}
    tag:
      name: tag
      in: path
      required: true
      description: Any spelling of its name or of an alias, or its id.
      schema: {type: string}
      example: hot-lead
    tagSearch: {name: search, in: query, description: "Typeahead over names, labels and aliases: the best match first, whatever `sort` says.", schema: {type: string}}
    tagParent: {name: parent, in: query, description: The children of this tag., schema: {type: string}}
    tagRoots: {name: roots, in: query, description: Tags with no parent., schema: {type: boolean}}
    tagGroup: {name: group, in: query, description: The tags of this group., schema: {type: string}}
    prefix: {name: prefix, in: query, description: "Names that start so, in any spelling.", schema: {type: string}}
    allowedOn: {name: entityType, in: query, description: Tags allowed on this type., schema: {type: string}}
    archived: {name: archived, in: query, description: Include archived tags., schema: {type: boolean}}
  schemas:
    TagKind: {type: string, enum: [custom, system]}
    TagBrief:
      type: object
      required: [id, name, label, color]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        color: {type: [string, "null"]}
    Tag:
      type: object
      required:
        [id, name, label, kind, description, color, entityTypes, group, activateAfter, activeFor,
         onEnd, aliases, archived, metadata, createdAt, parent, entities, taggings, pending]
      properties:
        id: {type: string, examples: [tag_01HV16H8QQHFTCKEM812V5DVD2]}
        name: {type: string, description: Normalised., examples: [hot-lead]}
        label: {type: string, description: As it was typed., examples: [Hot Lead]}
        kind: {$ref: "#/components/schemas/TagKind"}
        description: {type: [string, "null"]}
        color: {type: [string, "null"]}
        entityTypes: {$ref: "#/components/schemas/Texts"}
        group: {type: [string, "null"]}
        parent: {oneOf: [{$ref: "#/components/schemas/TagBrief"}, {type: "null"}]}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {type: string, enum: [remove, keep]}
        aliases: {$ref: "#/components/schemas/Texts"}
        archived: {type: boolean}
        metadata: {type: object, additionalProperties: true}
        createdAt: {$ref: "#/components/schemas/Time"}
        entities: {type: [integer, "null"], description: How many have it in this tenant.}
        taggings: {type: [integer, "null"], description: Its active taggings in this tenant.}
        pending: {type: [integer, "null"], description: Its taggings in this tenant that have yet to start.}
    Tags:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tag"}}
        next: {$ref: "#/components/schemas/Next"}
    LookAlikes:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [tags]
            properties:
              tags: {type: array, description: "Up to 100, the most used first.", items: {$ref: "#/components/schemas/Tag"}}
        next: {$ref: "#/components/schemas/Next"}
    TagEdit:
      description: A field that is left out stays as it is, and null clears it.
      type: object
      properties:
        name: {type: [string, "null"]}
        label: {type: [string, "null"]}
        description: {type: [string, "null"]}
        color: {type: [string, "null"], pattern: "^#[0-9a-fA-F]{6}$"}
        entityTypes: {$ref: "#/components/schemas/EntityTypes"}
        group: {type: [string, "null"], description: An entity has only the latest of a group's tags to become active. Groups compare as names do.}
        parent: {type: [string, "null"], description: "The name, an alias or the id of the tag that it is under."}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {$ref: "#/components/schemas/OnEnd"}
        aliases: {type: [array, "null"], items: {type: string}}
        archived: {type: [boolean, "null"]}
        metadata: {$ref: "#/components/schemas/Metadata"}
      examples:
        - {label: Hot Lead, color: "#d73a4a", entityTypes: [deal], group: temperature}
    Merge:
      type: object
      required: [into]
      properties:
        into: {type: string}
