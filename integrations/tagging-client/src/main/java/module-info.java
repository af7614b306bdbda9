/** Tagyard's API on a remote server. */
module dev.tagyard.client {
  requires transitive dev.tagyard.api;
  requires transitive java.net.http;
  requires com.fasterxml.jackson.databind;

  exports dev.tagyard.client;
}
