package dev.tagyard.app.console;

import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.util.List;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Serves the console's page at {@code /}, and its modules and styles under {@code /console}. */
public final class ConsoleRoutes implements Routes {
  /**
   * The Content Security Policy: only this server's files, no inline code, and no HTML built from
   * strings.
   */
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  private static final Reply NOT_MODIFIED = response -> response.setStatusCode(304).end();

  private final ConsoleFiles files = new ConsoleFiles();

  @Inject
  ConsoleRoutes() {}

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/", Role.OPEN).to(call -> serve(call, "index.html")),
        Route.get("/console/{file}", Role.OPEN).to(call -> serve(call, call.path("file"))),
        Route.get("/console/{folder}/{file}", Role.OPEN)
            .to(call -> serve(call, call.path("folder") + "/" + call.path("file"))));
  }

  private CompletionStage<Reply> serve(Call call, String name) {
    String held = call.header("If-None-Match").orElse("");
    return files
        .find(name)
        .thenApply(
            found ->
                found.orElseThrow(
                    () ->
                        Code.NOT_FOUND.refusal(
                            "the console has no file %s; open /", Text.quote(name))))
        .thenApply(
            file ->
                (held.contains(file.etag())
                        ? NOT_MODIFIED
                        : Reply.of(file.mediaType(), file.content()))
                    .header("ETag", file.etag())
                    .header("Cache-Control", "no-cache")
                    .header("Content-Security-Policy", POLICY)
                    .header("Referrer-Policy", "no-referrer")
                    .header("X-Content-Type-Options", "nosniff"));
  }
}
