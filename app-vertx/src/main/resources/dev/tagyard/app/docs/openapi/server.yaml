tags:
  - {name: Server, description: "Credentials, health, metrics and documentation."}
security: [{bearer: []}]
paths:
  /v1/me:
    get:
      tags: [Server]
      operationId: me
      summary: What the credentials allow.
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Caller"}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      tags: [Server]
      operationId: getMetrics
      summary: This node's metrics, for Prometheus.
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain: {}
        default: {$ref: "#/components/responses/Problem"}
  /health/live:
    get:
      tags: [Server]
      operationId: live
      security: []
      summary: Whether the process answers.
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        default: {$ref: "#/components/responses/Problem"}
  /health/ready:
    get:
      tags: [Server]
      operationId: ready
      security: []
      summary: Whether the store answers too. If not, 503.
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        default: {$ref: "#/components/responses/Problem"}
  /openapi.json:
    get:
      tags: [Server]
      operationId: getOpenApi
      security: []
      summary: This document.
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json: {}
        default: {$ref: "#/components/responses/Problem"}
  /docs:
    get:
      tags: [Server]
      operationId: getDocs
      security: []
      summary: This document as a page.
      responses:
        "200":
          description: The page.
          content:
            text/html: {}
        default: {$ref: "#/components/responses/Problem"}
  /docs/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Server]
      operationId: getDocsFile
      security: []
      summary: A file that the page needs.
      responses:
        "200":
          description: The file.
          content:
            text/javascript: {}
            text/css: {}
        default: {$ref: "#/components/responses/Problem"}
  /:
    get:
      tags: [Server]
      operationId: getConsole
      security: []
      summary: The web console.
      responses:
        "200": {$ref: "#/components/responses/ConsoleFile"}
        "304": {description: The browser's copy is current.}
        default: {$ref: "#/components/responses/Problem"}
  /console/{file}:
    parameters:
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Server]
      operationId: getConsoleFile
      security: []
      summary: A file that the console needs. Their names may change in any release.
      responses:
        "200": {$ref: "#/components/responses/ConsoleFile"}
        "304": {description: The browser's copy is current.}
        default: {$ref: "#/components/responses/Problem"}
  /console/{folder}/{file}:
    parameters:
      - {name: folder, in: path, required: true, schema: {type: string}}
      - {name: file, in: path, required: true, schema: {type: string}}
    get:
      tags: [Server]
      operationId: getConsoleFolderFile
      security: []
      summary: A file in one of the console's folders.
      responses:
        "200": {$ref: "#/components/responses/ConsoleFile"}
        "304": {description: The browser's copy is current.}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key or a JSON Web Token. A server with no `auth` needs neither.
  responses:
    ConsoleFile:
      description: The file.
      content:
        text/html: {}
        text/javascript: {}
        text/css: {}
        image/svg+xml: {}
  schemas:
    Caller:
      type: object
      required: [name, role, tenants]
      properties:
        name: {type: string}
        role: {type: string, enum: [reader, tagger, writer, admin]}
        tenants: {type: array, items: {type: string}, description: "`*` stands for all."}
    Health:
      type: object
      required: [status]
      properties:
        status: {const: up}
