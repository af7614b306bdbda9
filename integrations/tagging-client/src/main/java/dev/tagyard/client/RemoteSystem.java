package dev.tagyard.client;

import dev.tagyard.api.SystemApi;

/** The calls under {@code /v1/system}. */
final class RemoteSystem extends RemoteNamespace implements SystemApi {
  RemoteSystem(Resource resource) {
    super(resource);
  }

  @Override
  public SystemApi as(String caller) {
    return new RemoteSystem(resource.as(caller));
  }

  @Override
  public SystemApi withIdempotencyKey(String key) {
    return new RemoteSystem(resource.withKey(key));
  }
}
