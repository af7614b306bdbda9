/** The options and results of import, export, copy and check. */
@NullMarked
package dev.tagyard.engine.file;

import org.jspecify.annotations.NullMarked;
