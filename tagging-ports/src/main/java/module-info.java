/** What a store must do for Tagyard. */
module dev.tagyard.port {
  requires transitive dev.tagyard.domain;

  exports dev.tagyard.port;
}
