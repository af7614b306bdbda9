package dev.tagyard.redis;

import io.netty.handler.ssl.SslProvider;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.DefaultSslContextFactory;
import io.vertx.core.spi.tls.SslContextFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;

/**
 * TLS that asks for one host name, whatever address it connects to. The JDK then accepts a
 * certificate for that name, or for the address. The Redis client has no option for this.
 */
final class NamedTls extends JdkSSLEngineOptions {
  private final SNIHostName host;

  NamedTls(SNIHostName host) {
    this.host = host;
  }

  @Override
  public JdkSSLEngineOptions copy() {
    return new NamedTls(host);
  }

  @Override
  public SslContextFactory sslContextFactory() {
    return new DefaultSslContextFactory(SslProvider.JDK, false) {
      @Override
      public SslContextFactory forClient(SNIServerName ignored, String identification) {
        return super.forClient(host, identification);
      }
    };
  }
}
