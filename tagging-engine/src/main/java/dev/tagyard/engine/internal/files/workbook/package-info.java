/** Reads a sheet of an Excel workbook as rows of text. */
@NullMarked
package dev.tagyard.engine.internal.files.workbook;

import org.jspecify.annotations.NullMarked;
