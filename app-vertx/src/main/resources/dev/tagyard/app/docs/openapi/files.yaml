tags:
  - {name: Files, description: "Taggings as CSV, and whole tenants as backups."}
paths:
  /v1/tenants/{tenant}/import:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Files]
      operationId: importFile
      summary: Apply each row of a CSV file, or restore a backup into an empty tenant.
      description: The query parameters are for CSV alone. A restore needs the role admin, refuses a backup that has been changed, and pauses the webhooks that it brings.
      parameters:
        - {name: type, in: query, description: The entity type of rows with none., schema: {type: string}}
        - name: column
          in: query
          description: Reads a column from under another heading, as in `entity_id=movieId`.
          schema: {$ref: "#/components/schemas/Texts"}
        - {name: split, in: query, description: What parts the tags in a cell., schema: {type: string}}
        - {name: tagger, in: query, description: The tagger of rows with none., schema: {type: string}}
        - {name: zone, in: query, description: The zone of times with no offset., schema: {type: string, default: UTC}}
        - {name: encoding, in: query, description: That of a file with no byte-order mark., schema: {type: string, default: UTF-8}}
        - {name: date-format, in: query, description: "A pattern such as `dd/MM/yyyy`, or `epoch-seconds`.", schema: {type: string}}
        - {name: no-rules, in: query, description: Sets off no rule., schema: {type: boolean, default: false}}
        - {name: dry-run, in: query, description: Writes nothing., schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string}
            example: |
              entity_type,entity_id,tag
              deal,42,Hot Lead
          application/x-ndjson:
            schema: {type: string}
      responses:
        "200":
          description: Good rows are in, and bad rows are named.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/export:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Files]
      operationId: exportFile
      summary: Stream the tenant out as a backup, or its taggings as CSV.
      description: The file holds the tenant as it was at one sequence, even if it is in use. A backup ends with a checksum.
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [ndjson, csv], default: ndjson}}
      responses:
        "200":
          description: The file.
          content:
            application/x-ndjson:
              schema: {type: string}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
    ImportResult:
      type: object
      required: [rows, applied, unchanged, rejected, ignoredColumns, problems]
      properties:
        rows: {type: integer, description: "Rows that are not blank; of a backup, its records."}
        applied: {type: integer, description: Taggings that were made or changed.}
        unchanged: {type: integer, description: Taggings that already stood as the file says.}
        rejected: {type: integer, description: Rows that were left out.}
        ignoredColumns: {$ref: "#/components/schemas/Texts"}
        problems:
          type: array
          maxItems: 100
          items:
            type: object
            required: [line, code, detail]
            properties:
              line: {type: integer}
              code: {type: string}
              detail: {type: string}
