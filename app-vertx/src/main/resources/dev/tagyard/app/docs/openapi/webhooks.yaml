tags:
  - {name: Webhooks, description: "Events posted to a URL: in order, at least once, signed as Standard Webhooks."}
paths:
  /v1/tenants/{tenant}/webhooks:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Webhooks]
      operationId: listWebhooks
      summary: The tenant's webhooks.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200": {$ref: "#/components/responses/Webhooks"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Webhooks]
      operationId: createWebhook
      summary: Post each matching event to a URL, from now on.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
            example: {url: "https://crm.example/hooks/tags", types: [tagging.*], effect: gained}
      responses:
        "201": {$ref: "#/components/responses/CreatedWebhook"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/webhooks/{id}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/webhookId"
    get:
      tags: [Webhooks]
      operationId: getWebhook
      summary: A webhook, and how far it has got.
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Webhooks]
      operationId: updateWebhook
      summary: Change, pause, resume or rewind a webhook.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
          application/merge-patch+json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Webhooks]
      operationId: deleteWebhook
      summary: Delete a webhook.
      responses:
        "204": {description: It is gone.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/webhooks:
    get:
      tags: [Webhooks]
      operationId: listSystemWebhooks
      summary: The webhooks that take every tenant's events.
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200": {$ref: "#/components/responses/Webhooks"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Webhooks]
      operationId: createSystemWebhook
      summary: Post each matching event of any tenant to a URL, from now on.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
            example: {url: "https://crm.example/hooks/tags", types: [tagging.*], effect: gained}
      responses:
        "201": {$ref: "#/components/responses/CreatedWebhook"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/webhooks/{id}:
    parameters:
      - $ref: "#/components/parameters/webhookId"
    get:
      tags: [Webhooks]
      operationId: getSystemWebhook
      summary: A webhook, and how far it has got.
      parameters:
        - {name: tenant, in: query, description: Shows the position and lag in this tenant., schema: {$ref: "#/components/schemas/Slug"}}
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Webhooks]
      operationId: updateSystemWebhook
      summary: Change, pause, resume or rewind a webhook.
      parameters:
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
          application/merge-patch+json:
            schema: {$ref: "#/components/schemas/WebhookEdit"}
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Webhooks]
      operationId: deleteSystemWebhook
      summary: Delete a webhook.
      responses:
        "204": {description: It is gone.}
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    webhookId: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Webhook:
      description: The webhook.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Webhook"}
    CreatedWebhook:
      description: The webhook and, this once, its secret.
      headers:
        Location: {$ref: "#/components/headers/Location"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Webhook"}
    Webhooks:
      description: Oldest first.
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: {type: array, items: {$ref: "#/components/schemas/Webhook"}}
              next: {$ref: "#/components/schemas/Next"}
  schemas:
    WebhookEdit:
      type: object
      properties:
        url: {type: string, description: Needed to create one.}
        contentType: {type: [string, "null"], enum: [application/json, application/cloudevents+json, null], description: "The `Content-Type` of its requests; `application/json` by default. The body is the same."}
        types: {type: [array, string, "null"], items: {type: string}, description: "Types, or families such as `tagging.*`."}
        tags: {type: [array, "null"], items: {type: string}, description: "They resolve, or are created, as in an apply."}
        effect: {type: [string, "null"], enum: [gained, lost, null]}
        paused: {type: [boolean, "null"]}
        position: {type: [string, integer, "null"], description: "Go on after this sequence, or from `oldest` or `head`. A system webhook takes no sequence."}
        since: {type: [string, "null"], description: Go on with the first event recorded at or after this time.}
    Webhook:
      type: object
      required: [id, url, contentType, types, tags, effect, paused, position, lag, lastError, createdAt]
      properties:
        id: {type: string}
        url: {type: string}
        contentType: {type: string, enum: [application/json, application/cloudevents+json]}
        types: {$ref: "#/components/schemas/Texts"}
        tags: {$ref: "#/components/schemas/Texts"}
        effect: {type: [string, "null"], enum: [gained, lost, null]}
        paused: {type: boolean}
        position: {type: [string, "null"], description: "The last sequence delivered or passed over. Null for a system webhook, unless `tenant` is given."}
        lag: {type: [integer, "null"], description: "Events after the position, whether or not they match."}
        lastError: {type: [string, "null"], description: "Why the latest attempt failed, or why it paused itself."}
        createdAt: {$ref: "#/components/schemas/Time"}
        secret: {type: string, description: Only in the reply that creates it.}
