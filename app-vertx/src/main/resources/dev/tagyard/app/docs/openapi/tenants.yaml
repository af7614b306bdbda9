tags:
  - {name: Tenants, description: "Tenants, their policies and their jobs."}
paths:
  /v1/tenants:
    get:
      tags: [Tenants]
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
              schema: {$ref: "#/components/schemas/Ids"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
    delete:
      tags: [Tenants]
      operationId: eraseTenant
      summary: Erase a tenant, events included. Its job is a system job, and meanwhile its writes get 503.
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/policy:
    parameters:
      - $ref: "#/components/parameters/tenant"
    get:
      tags: [Tenants]
      operationId: getPolicy
      summary: What the tenant allows.
      responses:
        "200":
          description: The policy, with every field.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Policy"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Tenants]
      operationId: setPolicy
      summary: Set the policy. A field that is left out takes its default.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
        - $ref: "#/components/parameters/actor"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Policy"}
      responses:
        "200":
          description: The policy, with every field.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Policy"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/undo:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/actor"
    post:
      tags: [Tenants]
      operationId: undo
      summary: Take back a job's changes, or one caller's in a span of time.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: Give `job` alone, or `actor` and `from`.
              type: object
              additionalProperties: false
              properties:
                job: {type: [string, "null"]}
                actor: {type: [string, "null"]}
                from: {$ref: "#/components/schemas/OptionalTime"}
                to: {$ref: "#/components/schemas/OptionalTime"}
                dryRun: {type: boolean, description: Only count the changes to taggings.}
      responses:
        "200": {$ref: "#/components/responses/Matched"}
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/jobs:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/jobStatus"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
    get:
      tags: [Tenants]
      operationId: listJobs
      summary: The tenant's jobs.
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Jobs"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tenants/{tenant}/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/jobId"
    get:
      tags: [Tenants]
      operationId: getJob
      summary: Follow a job.
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Tenants]
      operationId: cancelJob
      summary: Stop a bulk change or an undo. What it has done stays.
      responses:
        "200":
          description: The job, cancelled unless it had already ended.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/jobs:
    parameters:
      - $ref: "#/components/parameters/jobStatus"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
    get:
      tags: [Tenants]
      operationId: listSystemJobs
      summary: Erasures, and the jobs of system rules.
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Jobs"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/system/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/jobId"
    get:
      tags: [Tenants]
      operationId: getSystemJob
      summary: Follow an erasure, or a system rule's job.
      responses:
        "200":
          description: The job.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        default: {$ref: "#/components/responses/Problem"}
components:
  parameters:
    jobId: {name: id, in: path, required: true, schema: {type: string}}
    jobStatus:
      name: status
      in: query
      description: Repeat it for a union.
      schema: {type: array, items: {type: string, enum: [running, done, failed, cancelled]}}
  schemas:
    Jobs:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Job"}}
        next: {type: [string, "null"]}
    Policy:
      type: object
      properties:
        customTags:
          description: "`open`: applying an unknown name creates the tag. `declared`: create it first. `none`: system tags only."
          type: string
          enum: [open, declared, none]
        entityTypes: {$ref: "#/components/schemas/EntityTypes"}
        maxTags: {type: integer, minimum: 0}
        maxTagsPerEntity: {type: integer, minimum: 0, maximum: 5000}
        maxTaggingsPerEntity: {type: integer, minimum: 0, maximum: 100000}
        singleValued: {type: array, maxItems: 100, items: {type: string}, description: Keys that have one value on an entity.}
      examples:
        - {customTags: declared, entityTypes: [deal, customer]}
