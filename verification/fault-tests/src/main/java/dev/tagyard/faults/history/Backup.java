package dev.tagyard.faults.history;

import java.util.Map;

/**
 * A backup that was taken under load, as it was found once restored.
 *
 * @param span the export's
 * @param sequence the one that the file says it holds
 * @param entities each entity, read from the restored tenant
 */
public record Backup(Span span, long sequence, Remains restored, Map<String, View> entities) {}
