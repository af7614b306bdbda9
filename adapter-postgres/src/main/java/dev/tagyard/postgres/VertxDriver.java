package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.ChannelBinding;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import io.vertx.pgclient.SslNegotiation;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import javax.net.ssl.TrustManagerFactory;

/** Vert.x's client, on one context of the host's. */
final class VertxDriver implements Driver {
  private static final int CACHED_STATEMENTS = 256;

  private final Context context;
  private final PostgresUrl url;
  private final PgConnectOptions options;

  VertxDriver(Vertx vertx, PostgresUrl url) {
    context = vertx.getOrCreateContext();
    this.url = url;
    Tls tls = url.tls();
    Map<String, String> startUp = url.startUpParameters();
    startUp.put("client_encoding", "utf8");
    options =
        new PgConnectOptions()
            .setUser(url.user())
            .setPassword(url.password())
            .setDatabase(url.database())
            .setPreparedStatementCacheMaxSize(CACHED_STATEMENTS)
            .setPreparedStatementCacheSqlLimit(Integer.MAX_VALUE)
            // In place of the driver's defaults, some of which a pooler refuses.
            .setProperties(startUp)
            .setSslMode(SslMode.of(tls.mode()))
            .setSslNegotiation(tls.isDirect() ? SslNegotiation.DIRECT : SslNegotiation.POSTGRES)
            .setChannelBinding(ChannelBinding.of(tls.channelBinding()))
            .setSslOptions(sslOptions(tls));
  }

  /** Even when told to require channel binding, it gives its password to a server that asks. */
  static boolean canHonour(Tls tls) {
    return !tls.needsChannelBinding();
  }

  @Override
  public Session connect(int host, boolean throughPooler) {
    return new VertxSession(context, options(host, throughPooler));
  }

  private PgConnectOptions options(int host, boolean throughPooler) {
    return new PgConnectOptions(options)
        .setHost(url.hosts().get(host).name())
        .setPort(url.hosts().get(host).port())
        .setCachePreparedStatements(!throughPooler)
        .setUseLayer7Proxy(throughPooler);
  }

  @Override
  public boolean pipelines() {
    return true;
  }

  @Override
  public boolean ownsConnections() {
    return true;
  }

  @Override
  public boolean execute(Runnable task) {
    try {
      context.runOnContext(nothing -> task.run());
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  @Override
  public Runnable repeat(Duration period, Runnable task) {
    long timer = context.owner().setPeriodic(period.toMillis(), id -> execute(task));
    return () -> context.owner().cancelTimer(timer);
  }

  @Override
  public boolean mayBlock() {
    return !Context.isOnEventLoopThread();
  }

  @Override
  public void close() {}

  private ClientSSLOptions sslOptions(Tls tls) {
    var ssl =
        new ClientSSLOptions()
            .setTrustAll(!tls.verifies())
            .setHostnameVerificationAlgorithm(tls.verifiesHost() ? "HTTPS" : "");
    if (tls.authorities() != null) {
      var pem = context.owner().fileSystem().readFileBlocking(tls.authorities().toString());
      ssl.setTrustOptions(new PemTrustOptions().addCertValue(pem));
    } else if (tls.verifies()) {
      ssl.setTrustOptions(jvmsOwnTrust());
    }
    return ssl;
  }

  private static TrustOptions jvmsOwnTrust() {
    try {
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init((KeyStore) null);
      return TrustOptions.wrap(trust);
    } catch (GeneralSecurityException e) {
      throw new StoreException("cannot read the JVM's trust store: " + e, e);
    }
  }
}
