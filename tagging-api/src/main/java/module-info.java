/** What a caller can do with Tagyard. */
module dev.tagyard.api {
  requires transitive dev.tagyard.domain;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jsr310;

  exports dev.tagyard.api;
  exports dev.tagyard.engine.event;
  exports dev.tagyard.engine.file;
  exports dev.tagyard.engine.webhook;

  // Only for Tagyard's own modules. These exports are not qualified, because the engine may be on
  // the
  // class path.
  exports dev.tagyard.api.json;
  exports dev.tagyard.api.rest;
}
