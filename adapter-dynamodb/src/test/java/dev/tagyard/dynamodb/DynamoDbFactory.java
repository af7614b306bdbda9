package dev.tagyard.dynamodb;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.Server;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tables on one server, behind the limit guard. */
public final class DynamoDbFactory implements StoreFactory {
  private static final Pattern AMAZON = Pattern.compile(".*\\.(amazonaws\\.com(\\.cn)?|api\\.aws)");

  private final Server server;
  private final Layer layer;

  /** On the test server. */
  public DynamoDbFactory() {
    this(Layer.NONE);
  }

  DynamoDbFactory(Layer layer) {
    this(() -> DynamoDbServer.shared().url(), layer);
  }

  private DynamoDbFactory(Server server, Layer layer) {
    this.server = server;
    this.layer = layer;
  }

  @Override
  public String name() {
    return "DynamoDB";
  }

  @Override
  public Sandbox newSandbox() {
    return new TableSandbox(server, layer);
  }

  @Override
  public Sizes sizes() {
    return Sizes.SMALL;
  }

  /** A table that the URL names is never opened. */
  @Override
  public Optional<StoreFactory> at(String url) {
    if (!url.startsWith("dynamodb:")) {
      return Optional.empty();
    }
    TableSandbox.addressOf(() -> url);
    return Optional.of(new DynamoDbFactory(() -> url, layer));
  }

  @Override
  public boolean isEmulator() {
    URI endpoint = TableSandbox.addressOf(server).endpoint();
    return endpoint != null && !AMAZON.matcher(endpoint.getHost()).matches();
  }
}
