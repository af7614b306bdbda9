package dev.tagyard.app.docs;

import dev.tagyard.app.http.Assets;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.Reply;
import dev.tagyard.app.http.Role;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.http.Routes;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.inject.Inject;

/** Serves the OpenAPI document, and Swagger UI from its jar. */
public final class DocsRoutes implements Routes {
  private static final String OWN = "/dev/tagyard/app/docs/";

  private final CompletionStage<Reply> document =
      CompletableFuture.supplyAsync(
          () -> Reply.of("application/json", Buffer.buffer(OpenApi.document().toString())));
  private final CompletionStage<Reply> page = Assets.load(OWN + "index.html", "text/html");
  private final Map<String, CompletionStage<Reply>> files;

  @Inject
  DocsRoutes() {
    String swaggerUi = "/META-INF/resources/webjars/swagger-ui/" + swaggerUiVersion() + "/";
    files =
        Map.of(
            "start.js", Assets.load(OWN + "start.js", "text/javascript"),
            "swagger-ui-bundle.js",
                Assets.load(swaggerUi + "swagger-ui-bundle.js", "text/javascript"),
            "swagger-ui.css", Assets.load(swaggerUi + "swagger-ui.css", "text/css"));
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/openapi.json", Role.OPEN).to(call -> document),
        Route.get("/docs", Role.OPEN).to(call -> page),
        Route.get("/docs/{file}", Role.OPEN).to(this::file));
  }

  private CompletionStage<Reply> file(Call call) {
    CompletionStage<Reply> file = files.get(call.path("file"));
    if (file == null) {
      throw Code.NOT_FOUND.refusal(
          "there is no file %s; open /docs", Text.quote(call.path("file")));
    }
    return file;
  }

  private static String swaggerUiVersion() {
    var pom = new Properties();
    try {
      pom.load(
          new ByteArrayInputStream(
              Assets.read("/META-INF/maven/org.webjars/swagger-ui/pom.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pom.getProperty("version");
  }
}
