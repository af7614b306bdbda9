tags:
  - {name: Server, description: Health and documentation.}
paths:
  /health/live:
    get:
      tags: [Server]
      operationId: live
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
      summary: A file that the page needs.
      responses:
        "200":
          description: The file.
          content:
            text/javascript: {}
            text/css: {}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
    Health:
      type: object
      required: [status]
      properties:
        status: {const: up}
