package dev.tagyard.app.wiring;

import static java.util.Objects.requireNonNullElse;

import dagger.Lazy;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.http.HttpListener;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.concurrent.CompletionException;
import javax.inject.Inject;

/** Serves the API at the configured address, until the {@link App} is closed. */
public final class Server {
  private final Configuration configuration;
  private final Lazy<HttpListener> listener;
  private final Lazy<Reloads> reloads;
  private final Resources resources;

  /** The listener is lazy, so that no store is opened if the address is refused. */
  @Inject
  Server(
      Configuration configuration,
      Lazy<HttpListener> listener,
      Lazy<Reloads> reloads,
      Resources resources) {
    this.reloads = reloads;
    this.configuration = configuration;
    this.listener = listener;
    this.resources = resources;
  }

  /** Opens the store, starts to listen, and returns the server's URL. Blocks. */
  public URI start() {
    InetAddress address = address();
    HttpListener servers = listener.get();
    resources.own(() -> servers.drain(configuration.http().stopTimeout()).await());
    try {
      int port =
          servers
              .listen(address, configuration.port())
              .toCompletionStage()
              .toCompletableFuture()
              .join();
      reloads.get().start(servers);
      String host =
          address instanceof Inet6Address
              ? "[" + address.getHostAddress() + "]"
              : address.getHostAddress();
      return URI.create(
          (configuration.access().tls() == null ? "http://" : "https://") + host + ":" + port);
    } catch (CompletionException e) {
      throw Code.INVALID_REQUEST
          .refusal(
              "cannot listen on %s port %d (%s); choose another host or port",
              configuration.host(),
              configuration.port(),
              String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()))
          .causedBy(e);
    }
  }

  private InetAddress address() {
    String host = configuration.host();
    try {
      InetAddress address = InetAddress.getByName(host);
      if (!address.isLoopbackAddress()
          && configuration.access().auth() == null
          && !configuration.noAuth()) {
        throw Code.INVALID_REQUEST.refusal(
            "host %s is not loopback, and without authentication everyone who reaches it is admin; configure auth, or add --no-auth to accept that",
            Text.quote(host));
      }
      return address;
    } catch (UnknownHostException e) {
      throw Code.INVALID_REQUEST
          .refusal("host %s is not known; give an address of this machine", Text.quote(host))
          .causedBy(e);
    }
  }
}
