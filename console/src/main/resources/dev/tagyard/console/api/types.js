// The API's JSON, as far as the console reads it.

/**
 * @template T
 * @typedef {{ items: T[], next: string | null, total?: number }} Page
 */

/** @typedef {"reader" | "tagger" | "writer" | "admin"} Role */
/** @typedef {{ name: string, role: Role, tenants: string[] }} Caller */
/** @typedef {{ type: string, id: string }} EntityRef */
/** @typedef {{ id: string, name: string, label: string, color: string | null }} Brief */
/** @typedef {Brief & { count: number }} Facet */
/** @typedef {EntityRef & { shared: number, score: number }} Similar */
/** @typedef {{ entity: EntityRef, status: number, problem: { detail: string } | null }} Outcome */

/**
 * @typedef {object} TagDetails
 * @property {"custom" | "system"} kind
 * @property {string | null} description
 * @property {string[]} entityTypes
 * @property {string | null} group
 * @property {Brief | null} parent
 * @property {string | null} activateAfter
 * @property {string | null} activeFor
 * @property {string | null} onEnd
 * @property {string[]} aliases
 * @property {boolean} archived
 * @property {number | null} entities
 * @property {number | null} pending
 */
/** @typedef {Brief & TagDetails} Tag */

/**
 * @typedef {object} EntityDetails
 * @property {Brief[]} tags
 * @property {object | null} [state]
 * @property {string | null} [latestEventId]
 * @property {string | null} [taggedAt] when sorted by it
 * @property {number} [taggings] when sorted by their number
 */
/** @typedef {EntityRef & EntityDetails} Entity */

/**
 * @typedef {object} Tagging
 * @property {EntityRef} entity
 * @property {Brief} tag
 * @property {string} tagger
 * @property {"pending" | "active" | "ended"} status
 * @property {string} appliedAt
 * @property {string | null} startsAt
 * @property {string | null} endsAt
 * @property {string} onEnd
 * @property {object} metadata
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {string} kind
 * @property {string | null} summary
 * @property {"running" | "done" | "failed" | "cancelled"} status
 * @property {string | null} actor
 * @property {string} createdAt
 * @property {number} processed
 * @property {number} changed
 * @property {number} refused
 * @property {number} skipped
 * @property {{ entity: EntityRef, detail: string }[]} problems
 */

/**
 * @typedef {object} Policy
 * @property {string} customTags
 * @property {string[]} entityTypes
 * @property {number} maxTags
 * @property {number} maxTagsPerEntity
 * @property {number} maxTaggingsPerEntity
 * @property {string[]} singleValued
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string[]} entityTypes
 * @property {string | null} when
 * @property {string | null} matches
 * @property {{ gained?: string, lost?: string, changed?: string, cause?: string[] } | null} on
 * @property {string | null} apply
 * @property {string | null} remove
 * @property {string | null} activateAfter
 * @property {string | null} activeFor
 * @property {string | null} onEnd
 * @property {boolean | null} revert
 */

/** @typedef {Pick<Rule, "name" | "entityTypes"> & Partial<Rule>} NewRule */

/**
 * @typedef {object} FeedEvent
 * @property {string} sequence
 * @property {string} type
 * @property {string} time
 * @property {string} subject
 * @property {string} actortype
 * @property {string} actorid
 * @property {string} [requestedby]
 * @property {Record<string, any>} data its fields depend on the type
 */

/**
 * @typedef {object} Webhook
 * @property {string} id
 * @property {string} url
 * @property {string} contentType
 * @property {string[]} types
 * @property {string[]} tags
 * @property {string | null} effect
 * @property {boolean} paused
 * @property {number | null} lag
 * @property {string | null} lastError
 * @property {string} [secret]
 */

/**
 * @typedef {object} ImportResult
 * @property {number} rows
 * @property {number} applied
 * @property {number} unchanged
 * @property {number} skipped
 * @property {number} rejected
 * @property {number} createdTags
 * @property {string[]} newTags
 * @property {{ code: string, detail: string }[]} warnings
 * @property {{ line: number, code: string, detail: string }[]} problems
 * @property {string[]} [rejects] the pieces of a CSV file
 * @property {string | null} [job]
 */

/**
 * @typedef {object} ImportPreview
 * @property {string | null} separator
 * @property {number} headerLine
 * @property {string[]} headings
 * @property {Record<string, string[] | undefined>} columns the headings of each
 * @property {string | null} split what the file's lists need
 * @property {string[]} sheets
 * @property {{ cells: string[] }[]} rows
 */

export {};
