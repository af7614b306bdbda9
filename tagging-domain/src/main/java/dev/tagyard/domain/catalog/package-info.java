/** Tags, their names, and the policy that governs a tenant's catalog. */
@NullMarked
package dev.tagyard.domain.catalog;

import org.jspecify.annotations.NullMarked;
