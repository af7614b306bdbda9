components:
  schemas:
    Event:
      description: CloudEvents 1.0. Its `type` says what its `data` holds. Ignore types that you do not know.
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
      required: [specversion, id, source, sequence, time, subject, dataversion, actortype, actorid]
      properties:
        specversion: {const: "1.0"}
        id: {type: string}
        source: {type: string}
        sequence: {$ref: "#/components/schemas/Sequence"}
        time: {$ref: "#/components/schemas/Time"}
        subject: {type: string}
        dataversion: {type: integer}
        actortype: {type: string, enum: [caller, rule, schedule, job]}
        actorid: {type: string}
        requestedby: {type: string, description: "Who requested the job that made the event, if a job did."}
        redacted: {type: boolean, description: "True if an erasure has put a pseudonym in it, and otherwise absent."}
    EventData:
      description: What the data of any event may hold.
      type: object
      properties:
        requestedBy: {type: string, description: The same as `requestedby`.}
        job: {type: string, description: "The job of the import that made the event, if one did."}
        redacted: {type: boolean, description: The same as the event's `redacted`.}
    Cause:
      type: string
      enum: [request, schedule, rule, group, merge, tag-deleted, entity-deleted, import, undo]
    TaggingEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type:
              type: string
              enum: [tagging.applied, tagging.updated, tagging.activated, tagging.deactivated, tagging.expired, tagging.removed]
            data: {$ref: "#/components/schemas/TaggingEventData"}
    TaggingEventData:
      description: The tagging as it now is or, if it has expired or been removed, as it was.
      allOf:
        - $ref: "#/components/schemas/EventData"
        - $ref: "#/components/schemas/Tagging"
        - type: object
          required: [cause, effect]
          properties:
            cause: {$ref: "#/components/schemas/Cause"}
            effect: {type: [string, "null"], enum: [gained, lost, null], description: Whether the entity came to have the tag or ceased to.}
            previous:
              description: What an update, or an apply after the tagging's end, has replaced.
              type: object
              required: [status, appliedAt, startsAt, endsAt, onEnd, metadata]
              properties:
                status: {$ref: "#/components/schemas/Status"}
                appliedAt: {$ref: "#/components/schemas/Time"}
                startsAt: {$ref: "#/components/schemas/OptionalTime"}
                endsAt: {$ref: "#/components/schemas/OptionalTime"}
                onEnd: {type: string, enum: [remove, keep]}
                metadata: {type: object, additionalProperties: true}
    RecordedTag:
      description: A tag without its counts. An event from before format 2 has no `parent`.
      type: object
      required:
        [id, name, label, kind, description, color, entityTypes, group, activateAfter, activeFor,
         onEnd, aliases, archived, metadata, createdAt]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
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
    TagEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [tag.created, tag.updated, tag.deleted]}
            data: {$ref: "#/components/schemas/TagEventData"}
    TagEventData:
      allOf:
        - $ref: "#/components/schemas/EventData"
        - $ref: "#/components/schemas/RecordedTag"
        - type: object
          properties:
            cause: {$ref: "#/components/schemas/Cause"}
            previous:
              description: If a deletion, a merge or an undo has moved or archived the tag.
              type: object
              required: [parent, archived]
              properties:
                parent: {type: [string, "null"], description: The parent's id.}
                archived: {type: boolean}
            from: {$ref: "#/components/schemas/TagBrief", description: The tag that a restored one had been merged into.}
    TagMergedEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [tag.merged]}
            data: {$ref: "#/components/schemas/TagMergedEventData"}
    TagMergedEventData:
      allOf:
        - $ref: "#/components/schemas/EventData"
        - $ref: "#/components/schemas/RecordedTag"
        - type: object
          required: [into]
          properties:
            into: {$ref: "#/components/schemas/TagBrief"}
    EntityEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [entity.updated, entity.deleted]}
            data: {$ref: "#/components/schemas/EntityEventData"}
    EntityEventData:
      allOf:
        - $ref: "#/components/schemas/EventData"
        - type: object
          required: [entity, fields]
          properties:
            entity: {$ref: "#/components/schemas/EntityRef"}
            fields: {$ref: "#/components/schemas/Texts", description: The top-level fields of its state that changed.}
    PolicyEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [policy.updated]}
            data: {$ref: "#/components/schemas/PolicyEventData"}
    PolicyEventData:
      allOf:
        - $ref: "#/components/schemas/EventData"
        - $ref: "#/components/schemas/Policy"
    RuleEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [rule.saved, rule.deleted]}
            data: {$ref: "#/components/schemas/RuleEventData"}
    RuleEventData:
      allOf:
        - $ref: "#/components/schemas/EventData"
        - type: object
          required: [rule]
          properties:
            rule: {type: string, description: Its name.}
    RuleFailedEvent:
      allOf:
        - $ref: "#/components/schemas/EventAttributes"
        - type: object
          required: [type, data]
          properties:
            type: {type: string, enum: [rule.failed]}
            data: {$ref: "#/components/schemas/RuleFailedEventData"}
    RuleFailedEventData:
      allOf:
        - $ref: "#/components/schemas/RuleEventData"
        - type: object
          required: [entity, tag, code, detail]
          properties:
            entity: {$ref: "#/components/schemas/EntityRef"}
            tag: {$ref: "#/components/schemas/TagBrief"}
            code: {type: string, description: That of the refusal or of the condition's failure.}
            detail: {type: string}
