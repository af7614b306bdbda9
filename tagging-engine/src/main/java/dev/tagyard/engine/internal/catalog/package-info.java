/** Caches each tenant's tags, policy, rules and webhooks by the versions in its head. */
@NullMarked
package dev.tagyard.engine.internal.catalog;

import org.jspecify.annotations.NullMarked;
