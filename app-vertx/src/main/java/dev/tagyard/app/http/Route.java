package dev.tagyard.app.http;

import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of the API, declared once:
 *
 * <pre>{@code
 * Route.get(TENANT + "/tags", Role.READER).query("prefix", "limit").to(this::list)
 * }</pre>
 *
 * @param path as OpenAPI spells it: each {@code {name}} stands for one segment
 * @param role the lowest role that may call it. An admin's route that is not within a tenant needs
 *     an admin of all tenants.
 * @param parameters the query parameters that it takes; any other is refused, unless the route is
 *     open
 */
public record Route(
    HttpMethod method, String path, Role role, List<String> parameters, Endpoint endpoint) {
  public static final String SYSTEM = "/v1/system";
  public static final String TENANT = "/v1/tenants/{tenant}";
  public static final String ENTITY = TENANT + "/entities/{type}/{id}";

  public static Builder get(String path, Role role) {
    return new Builder(HttpMethod.GET, path, role, List.of());
  }

  public static Builder post(String path, Role role) {
    return new Builder(HttpMethod.POST, path, role, List.of());
  }

  public static Builder put(String path, Role role) {
    return new Builder(HttpMethod.PUT, path, role, List.of());
  }

  public static Builder patch(String path, Role role) {
    return new Builder(HttpMethod.PATCH, path, role, List.of());
  }

  public static Builder delete(String path, Role role) {
    return new Builder(HttpMethod.DELETE, path, role, List.of());
  }

  /**
   * Refuses a caller who may not call this route.
   *
   * @param tenant the one in the path, if there is one
   */
  void authorize(Principal caller, @Nullable String tenant) {
    caller.require(role);
    if (role == Role.ADMIN && (tenant == null || path.equals(TENANT))) {
      caller.requireAllTenants();
    } else if (tenant != null) {
      caller.requireTenant(tenant);
    }
  }

  /** A route that has no endpoint yet. */
  public record Builder(HttpMethod method, String path, Role role, List<String> parameters) {
    /** Also takes these query parameters. */
    public Builder query(String... names) {
      return query(List.of(names));
    }

    public Builder query(List<String> names) {
      return new Builder(
          method, path, role, Stream.concat(parameters.stream(), names.stream()).toList());
    }

    /** Also takes {@code limit} and {@code cursor}. */
    public Builder paged() {
      return query("limit", "cursor");
    }

    public Route to(Endpoint endpoint) {
      return new Route(method, path, role, parameters, endpoint);
    }
  }
}
