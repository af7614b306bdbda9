import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.jspecify.annotations.NullMarked;

/** Registers a webhook for the north branch, and prints the changes that Tagyard has signed. */
@NullMarked
@SuppressWarnings("DefaultPackage") // It runs as a single source file.
public final class Receiver {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Webhook verifier;
  private String lastSequence = "";

  private Receiver(Webhook verifier) {
    this.verifier = verifier;
  }

  public static void main(String[] args) throws Exception {
    String tagyard = args.length > 0 ? args[0] : "http://127.0.0.1:8080";
    var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server = HttpServer.create(loopback, 0);
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    var receiver = new Receiver(new Webhook(register(tagyard, url)));
    server.createContext("/", receiver::receive);
    server.start();
    System.out.println("listening at " + url);
  }

  /** Gives the webhook's secret, which Tagyard shows only this once. */
  private static String register(String tagyard, String url) throws Exception {
    String webhook = "{\"url\": \"%s\", \"types\": [\"tagging.*\"]}".formatted(url);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(tagyard + "/v1/tenants/north/webhooks"))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(webhook))
            .build();
    var reply = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 201) {
      throw new IOException("Tagyard refused the webhook: " + reply.body());
    }
    return JSON.readTree(reply.body()).get("secret").asText();
  }

  private void receive(HttpExchange exchange) throws IOException {
    try {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      verifier.verify(body, HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true));
      print(JSON.readTree(body));
      exchange.sendResponseHeaders(204, -1);
    } catch (WebhookVerificationException e) {
      exchange.sendResponseHeaders(401, -1);
    } finally {
      exchange.close();
    }
  }

  private void print(JsonNode event) {
    // Events come in order, but may come again. Sequences are padded, so they compare as text.
    String sequence = event.path("sequence").asText();
    if (sequence.compareTo(lastSequence) <= 0) {
      return;
    }
    lastSequence = sequence;
    if (event.get("data").hasNonNull("effect")) {
      System.out.printf(
          "%s %s %s%n",
          event.get("subject").asText(),
          event.at("/data/effect").asText(),
          event.at("/data/tag/name").asText());
    }
  }
}
