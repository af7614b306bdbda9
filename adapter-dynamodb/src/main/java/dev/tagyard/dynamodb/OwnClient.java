package dev.tagyard.dynamodb;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

/** A client that a store makes from its URL, with the threads that it runs on. */
final class OwnClient implements AutoCloseable {
  private static final int CONNECTIONS = 128;
  private static final Duration WAIT_FOR_CONNECTION = Duration.ofSeconds(3);

  private final Credentials credentials;
  private final SdkEventLoopGroup threads;
  private final SdkAsyncHttpClient http;
  private final DynamoDbAsyncClient client;

  /** It blocks until it has credentials, so that no request waits for the first. */
  OwnClient(DynamoDbUrl url) {
    credentials = resolved(Credentials.of(url), url);
    threads = SdkEventLoopGroup.builder().numberOfThreads(2).build();
    http =
        new Uncancelled(
            NettyNioAsyncHttpClient.builder()
                .eventLoopGroup(threads)
                .maxConcurrency(CONNECTIONS)
                .connectionAcquisitionTimeout(WAIT_FOR_CONNECTION)
                .build());
    client =
        DynamoDbAsyncClient.builder()
            .region(url.region())
            .endpointOverride(url.endpoint())
            .credentialsProvider(credentials)
            .httpClient(http)
            // Only the adapter knows which requests are safe to repeat.
            .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry()))
            .build();
  }

  DynamoDbAsyncClient client() {
    return client;
  }

  @Override
  public void close() {
    client.close();
    http.close();
    credentials.close();
    // The SDK's own shutdown idles for two seconds, which a command line would feel.
    threads.eventLoopGroup().shutdownGracefully(0, 2, TimeUnit.SECONDS);
  }

  static Credentials resolved(Credentials credentials, DynamoDbUrl url) {
    try {
      credentials.resolveCredentials();
      return credentials;
    } catch (Credentials.Unavailable e) {
      credentials.close();
      throw Failures.of(url.describe(), e);
    }
  }

  /**
   * After an error reply, such as a failed condition, the SDK can cancel the exchange that has just
   * ended. That closes its connection, at times under the next request, whose outcome is then
   * unknown. So no cancellation gets through, and the read timeout ends an exchange that hangs.
   */
  record Uncancelled(SdkAsyncHttpClient http) implements SdkAsyncHttpClient {
    @Override
    public CompletableFuture<Void> execute(AsyncExecuteRequest request) {
      return http.execute(request).copy();
    }

    @Override
    public void close() {
      http.close();
    }
  }
}
