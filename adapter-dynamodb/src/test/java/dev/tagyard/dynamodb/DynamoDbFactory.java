package dev.tagyard.dynamodb;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;

/** Tables on the test server, behind the limit guard. */
public final class DynamoDbFactory implements StoreFactory {
  private final Layer layer;

  public DynamoDbFactory() {
    this(Layer.NONE);
  }

  DynamoDbFactory(Layer layer) {
    this.layer = layer;
  }

  @Override
  public String name() {
    return "DynamoDB";
  }

  @Override
  public Sandbox newSandbox() {
    return new TableSandbox(layer);
  }

  @Override
  public Sizes sizes() {
    return Sizes.SMALL;
  }
}
