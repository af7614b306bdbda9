package dev.tagyard.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;

class OwnClientTest {
  @Test
  void anErrorReplyDoesNotCancelItsExchange() {
    var exchange = new CompletableFuture<Void>();
    var http =
        new SdkAsyncHttpClient() {
          @Override
          public CompletableFuture<Void> execute(AsyncExecuteRequest request) {
            return exchange;
          }

          @Override
          public void close() {}
        };

    new OwnClient.Uncancelled(http)
        .execute(AsyncExecuteRequest.builder().build())
        .completeExceptionally(Faults.cancellation("ConditionalCheckFailed"));

    assertThat(exchange).isNotDone();
  }
}
