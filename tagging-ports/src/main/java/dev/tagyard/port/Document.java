package dev.tagyard.port;

/**
 * A small JSON record, such as a policy, a rule, a job or a lease. A feature of that sort needs no
 * change to any adapter.
 *
 * @param kind 1-32 of {@code a-z -}
 * @param id at most 256 bytes, with no control character
 * @param version chosen by the writer, and different for each content
 * @param data JSON text of at most 128 KiB
 */
public record Document(String kind, String id, String version, String data) {}
