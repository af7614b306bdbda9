tags:
  - {name: Rules, description: Tags that apply themselves from an entity's state and its other tags.}
paths:
  /v1/tenants/{tenant}/rules:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Rules]
      operationId: listRules
      summary: The tenant's rules.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rules"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/rules/{name}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/ruleName"
    get:
      tags: [Rules]
      operationId: getRule
      summary: Read a rule.
      responses:
        "200":
          description: The rule.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rule"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Rules]
      operationId: saveRule
      summary: Save a rule, and run it over existing entities if it applies to them.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule"}
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Rules]
      operationId: deleteRule
      summary: Delete a rule, and withdraw what it stands for.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/rule-previews:
    parameters:
      - $ref: "#/components/parameters/tenant"
    post:
      tags: [Rules]
      operationId: previewRule
      summary: Try a condition on a sample state. Stores nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RuleSample"}
      responses:
        "200":
          description: What the condition makes of the state.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RulePreview"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/rules:
    get:
      tags: [Rules]
      operationId: listSystemRules
      summary: The rules that run in every tenant, before its own.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rules"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/rules/{name}:
    parameters:
      - $ref: "#/components/parameters/ruleName"
    get:
      tags: [Rules]
      operationId: getSystemRule
      summary: Read a system rule.
      responses:
        "200":
          description: The rule.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rule"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Rules]
      operationId: saveSystemRule
      summary: Save a system rule, which names only system tags.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/ifNoneMatch"
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule"}
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Rules]
      operationId: deleteSystemRule
      summary: Delete a system rule.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    ruleName: {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/Slug"}, example: big-deals}
    ifNoneMatch: {name: If-None-Match, in: header, description: "`*` saves the rule only if there is none by its name.", schema: {type: string}}
  schemas:
    Rule:
      description: Has at least one of `when`, `matches` and `on`, and one of `apply` and `remove`. What is read can be saved again.
      type: object
      properties:
        name: {type: string, description: The name in the path.}
        entityTypes: {$ref: "#/components/schemas/EntityTypes"}
        when: {type: [string, "null"], description: CEL over `state`.}
        matches: {type: [string, "null"], description: A query over the entity's tags.}
        "on":
          description: One of `gained`, `lost` and `changed`.
          type: [object, "null"]
          properties:
            gained: {type: string}
            lost: {type: string}
            changed: {type: string, description: A top-level field of the state.}
            cause:
              type: array
              items: {type: string, enum: [request, schedule, rule, group, merge, tag-deleted, entity-deleted, import, undo]}
        apply: {type: [string, "null"]}
        remove: {type: [string, "null"]}
        activateAfter: {$ref: "#/components/schemas/Duration"}
        activeFor: {$ref: "#/components/schemas/Duration"}
        onEnd: {$ref: "#/components/schemas/OnEnd"}
        revert: {type: [boolean, "null"], description: "Withdraw the tagging when the trigger is undone. Defaults to true without `on`."}
      examples:
        - {entityTypes: [deal], when: state.amount >= 50000, apply: big-deal}
    Rules:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Rule"}}
        next: {$ref: "#/components/schemas/Next"}
    RuleSample:
      type: object
      required: [when, state]
      properties:
        when: {type: string, examples: [state.amount >= 50000]}
        state: {$ref: "#/components/schemas/State"}
    RulePreview:
      type: object
      required: [matches, failure, error]
      properties:
        matches: {type: boolean}
        failure:
          description: The kind of failure, with which a rule would leave the tags as they are.
          type: [string, "null"]
          enum: [type-mismatch, invalid-value, cost-limit, null]
        error: {type: [string, "null"], description: "Why it failed, or which missing field made it false."}
