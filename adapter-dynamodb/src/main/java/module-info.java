/** Tagyard's store on DynamoDB. */
@SuppressWarnings("requires-transitive-automatic") // The AWS SDK has stable module names.
module dev.tagyard.dynamodb {
  requires transitive dev.tagyard.port;
  requires transitive software.amazon.awssdk.services.dynamodb;
  requires io.netty.common;
  requires io.netty.transport;
  requires software.amazon.awssdk.auth;
  requires software.amazon.awssdk.awscore;
  requires software.amazon.awssdk.core;
  requires software.amazon.awssdk.http;
  requires software.amazon.awssdk.http.nio.netty;
  requires software.amazon.awssdk.profiles;
  requires software.amazon.awssdk.regions;
  requires software.amazon.awssdk.utils;

  exports dev.tagyard.dynamodb;
}
