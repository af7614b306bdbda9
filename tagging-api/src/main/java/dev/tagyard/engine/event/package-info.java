/** Reading a tenant's events: by the page, as they come, or by subscription. */
@NullMarked
package dev.tagyard.engine.event;

import org.jspecify.annotations.NullMarked;
