package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sections {@code auth}, {@code cors} and {@code tls}.
 *
 * @param auth null if everyone is admin
 * @param origins the web origins whose pages may call, or {@code *}
 * @param tls null for plain HTTP
 */
public record AccessSettings(@Nullable AuthSettings auth, Set<String> origins, @Nullable Tls tls) {
  /** Two PEM files: the chain of certificates, and the private key. */
  public record Tls(Path certificate, Path key) {
    private static Tls read(Fields keys) {
      Shape<Path> file = Shape.TEXT.map(name -> Path.of(Text.requireLine("a file of tls", name)));
      keys.only("certificate", "key");
      return new Tls(keys.required("certificate", file), keys.required("key", file));
    }
  }

  public AccessSettings {
    if (auth == null && origins.contains("*")) {
      throw Code.INVALID_REQUEST.refusal(
          "cors.origins has \"*\" and there is no auth, so any web page would be admin; list the origins, or add auth");
    }
  }

  static AccessSettings read(Fields keys) {
    Fields cors = Configuration.section(keys, "cors").only("origins");
    // An auth section whose entries are all commented out must not turn authentication off.
    boolean guarded = keys.field("auth", Shape.OBJECT).given();
    return new AccessSettings(
        guarded ? AuthSettings.read(Configuration.section(keys, "auth")) : null,
        Set.copyOf(cors.optional("origins", WebAddress.ORIGIN.list()).orElse(List.of())),
        keys.optional("tls", Shape.OBJECT.map(Tls::read)).orElse(null));
  }
}
