package dev.tagyard.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tagyard.app.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;

/** An issuer of tokens, on loopback. It signs with the JDK, not with the library under test. */
final class Issuer implements AutoCloseable {
  static final Key FIRST = Key.named("first");
  static final Key SECOND = Key.named("second");

  private final HttpServer server;
  private final AtomicInteger fetches = new AtomicInteger();
  private volatile String published = "";

  record Key(String id, KeyPair pair) {
    static Key named(String id) {
      try {
        var generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return new Key(id, generator.generateKeyPair());
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    }

    String sign(JsonNode claims) {
      String content = part("{alg: 'RS256', kid: '" + id + "'}") + "." + part(claims.toString());
      try {
        var signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(pair.getPrivate());
        signature.update(content.getBytes(UTF_8));
        return content + "." + encode(signature.sign());
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    }

    String jwk() {
      var key = (RSAPublicKey) pair.getPublic();
      return "{kty: 'RSA', kid: '%s', n: '%s', e: '%s'}"
          .formatted(id, unsigned(key.getModulus()), unsigned(key.getPublicExponent()));
    }

    private static String unsigned(BigInteger number) {
      byte[] bytes = number.toByteArray();
      return encode(Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
    }
  }

  Issuer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    publish(FIRST.jwk());
    server.createContext("/", this::serve);
    server.start();
  }

  static String part(String looseJson) {
    return encode(Api.json(looseJson).toString().getBytes(UTF_8));
  }

  static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/jwks";
  }

  void publish(String... jwks) {
    published = Api.json("{keys: [" + String.join(",", jwks) + "]}").toString();
  }

  void breakDown() {
    published = "<html>Bad gateway</html>";
  }

  int fetches() {
    return fetches.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    fetches.incrementAndGet();
    byte[] body = published.getBytes(UTF_8);
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
