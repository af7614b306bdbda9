/**
 * The routes of the REST API, a class for each concept. They parse, call the engine, and render.
 */
@NullMarked
package dev.tagyard.app.api;

import org.jspecify.annotations.NullMarked;
