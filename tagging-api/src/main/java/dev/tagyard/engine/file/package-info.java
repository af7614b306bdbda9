/** What importing, exporting, copying and checking take and give. */
@NullMarked
package dev.tagyard.engine.file;

import org.jspecify.annotations.NullMarked;
