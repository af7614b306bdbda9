package com.example.host;

import dev.tagyard.dynamodb.DynamoDbStore;
import dev.tagyard.engine.Tagyard;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

/** Tagyard on an application's own AWS client, with its credentials, region and connections. */
public final class TagsOnAws {
  private TagsOnAws() {}

  /** Closing what it returns leaves the client open. */
  public static Tagyard open(DynamoDbAsyncClient client, String table) {
    return Tagyard.on(DynamoDbStore.open(client, table)).build();
  }
}
