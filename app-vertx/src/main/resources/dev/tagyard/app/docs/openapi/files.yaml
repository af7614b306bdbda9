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
      summary: Apply each row of a CSV file or a workbook, or restore a backup into an empty tenant.
      description: The query parameters are not for a backup. Any of the files may have the Content-Encoding gzip. A restore needs the role admin, refuses a backup that has been changed, and pauses the webhooks that it brings.
      parameters:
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
        - {name: rejects, in: query, description: Adds every rejected row to the result., schema: {type: boolean, default: false}}
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string}
            example: |
              entity_type,entity_id,tag
              deal,42,Hot Lead
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema: {type: string, format: binary}
          application/gzip:
            schema: {type: string, format: binary}
          application/x-ndjson:
            schema: {type: string}
      responses:
        "200":
          description: Good rows are in, and bad rows are named.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/import/preview:
    parameters:
      - $ref: "#/components/parameters/tenant"
    post:
      tags: [Files]
      operationId: previewImport
      summary: Show how the start of a file is read, even if it lacks a needed column.
      description: It writes nothing. Of a CSV file, the first megabyte is enough.
      parameters:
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
            schema: {type: string}
            example: |
              entity_type,entity_id,tag
              deal,42,Hot Lead
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema: {type: string, format: binary}
          application/gzip:
            schema: {type: string, format: binary}
      responses:
        "200":
          description: The layout, and the first rows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportPreview"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/export:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Files]
      operationId: exportFile
      summary: Stream the tenant out as a backup, or its taggings as CSV.
      description: The file holds the tenant as it was at one sequence, even if it is in use. A backup ends with a checksum. The parameters after `format` are for CSV alone.
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [ndjson, csv], default: ndjson}}
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/all"
        - $ref: "#/components/parameters/any"
        - $ref: "#/components/parameters/none"
        - $ref: "#/components/parameters/exact"
        - $ref: "#/components/parameters/types"
        - $ref: "#/components/parameters/taggers"
        - $ref: "#/components/parameters/entities"
        - $ref: "#/components/parameters/everyTagger"
        - {name: bom, in: query, description: "Starts the file with a byte-order mark, for Excel.", schema: {type: boolean, default: false}}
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
  parameters:
    importType: {name: type, in: query, description: "The entity type of rows with none.", schema: {type: string}}
    importColumn: {name: column, in: query, description: "Reads a column from under another heading, as in `entity_id=movieId`, or leaves it out, as in `metadata=`. `tag` may have several.", schema: {$ref: "#/components/schemas/Texts"}}
    importSplit: {name: split, in: query, description: "What parts the tags in a cell; `list` for bracketed lists alone; `none` to take cells whole.", schema: {type: string}}
    importSeparator: {name: separator, in: query, description: "The character between cells, or `tab`.", schema: {type: string}}
    importHeaderLine: {name: header-line, in: query, description: "The line of the header.", schema: {type: integer, minimum: 1}}
    importSheet: {name: sheet, in: query, description: "The name of the sheet to read in a workbook.", schema: {type: string}}
    importTagger: {name: tagger, in: query, description: "The tagger of rows with none.", schema: {type: string}}
    importZone: {name: zone, in: query, description: "The zone of times with no offset.", schema: {type: string, default: UTC}}
    importEncoding: {name: encoding, in: query, description: "That of a file with no byte-order mark.", schema: {type: string, default: UTF-8}}
    importDateFormat: {name: date-format, in: query, description: "A pattern such as `dd/MM/yyyy`, or `epoch-seconds`, `epoch-millis` or `epoch-micros`.", schema: {type: string}}
    importNoRules: {name: no-rules, in: query, description: "Sets off no rule.", schema: {type: boolean, default: false}}
    importDryRun: {name: dry-run, in: query, description: "Writes nothing.", schema: {type: boolean, default: false}}
  schemas:
    ImportResult:
      type: object
      required: [rows, applied, unchanged, skipped, rejected, createdTags, newTags, ignoredColumns, warnings, problems]
      properties:
        job: {type: [string, "null"], description: "What to undo to take the import back. Null for a restore, a dry run, and a file with no good row."}
        rows: {type: integer, description: "Rows that are not blank; of a backup, its records."}
        applied: {type: integer, description: Taggings that were made or changed.}
        unchanged: {type: integer, description: Taggings that already stood as the file says.}
        skipped: {type: integer, description: "Rows with no tag, or left to the rule that is their tagger."}
        rejected: {type: integer, description: Rows that were left out for a problem.}
        createdTags: {type: integer, description: Tags that were made.}
        newTags: {type: array, maxItems: 1000, items: {type: string}, description: The labels of the first of those.}
        ignoredColumns: {$ref: "#/components/schemas/Texts"}
        warnings:
          type: array
          description: What may have been misread, each kind once.
          items:
            type: object
            required: [code, detail]
            properties:
              code: {type: string}
              detail: {type: string}
        preview: {$ref: "#/components/schemas/ImportPreview"}
        rejects: {type: array, items: {type: string}, description: "If asked for: pieces of text that, joined, are a CSV file of the rejected rows."}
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
    ImportPreview:
      type: object
      description: How the start of a file is read. A dry run's result has one.
      required: [separator, headerLine, headings, columns, split, sheets, rows]
      properties:
        separator: {type: [string, "null"], description: Null for a workbook.}
        headerLine: {type: integer}
        headings: {type: array, items: {type: string}, description: "A blank one is named by its position, as `Column 1`."}
        columns:
          type: object
          description: The headings from which each column, such as `entity_id`, is read.
          additionalProperties: {$ref: "#/components/schemas/Texts"}
        split: {type: [string, "null"], description: "The option that the file's lists need, if it would be refused without one."}
        sheets: {$ref: "#/components/schemas/Texts"}
        rows:
          type: array
          maxItems: 10
          items:
            type: object
            required: [line, cells, entity, tags]
            properties:
              line: {type: integer}
              cells: {$ref: "#/components/schemas/Texts"}
              entity: {type: [string, "null"], description: "As `deal:42`. Null if the row has no tag, or cannot be read."}
              tags: {$ref: "#/components/schemas/Texts"}
