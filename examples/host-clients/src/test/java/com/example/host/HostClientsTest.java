package com.example.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tagyard;
import io.vertx.core.Vertx;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;

@Timeout(300)
class HostClientsTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "42");

  @Test
  void runsOnTheHostsVertxAndLeavesItRunning() {
    Vertx vertx = Vertx.vertx();
    try (Server postgres = PostgresServer.durable()) {
      TagsOnVertx tags = TagsOnVertx.open(vertx, postgres.url()).await();

      assertThat(tags.apply("acme", DEAL, "Hot Lead").await().tagNames())
          .containsExactly("hot-lead");

      tags.close().await();
      assertThat(vertx.timer(1).map("running").await()).isEqualTo("running");
    } finally {
      vertx.close().await();
    }
  }

  @Test
  void runsOnTheHostsAwsClientAndLeavesItOpen() {
    try (Server emulator = DynamoDbServer.local();
        DynamoDbAsyncClient client = clientOf(emulator)) {
      try (Tagyard tagyard = TagsOnAws.open(client, "tags")) {
        Entity deal = tagyard.tenant("acme").apply(DEAL, Apply.tags("Hot Lead")).join();

        assertThat(deal.tagNames()).containsExactly("hot-lead");
      }
      assertThat(client.listTables().join().tableNames()).containsExactly("tags");
    }
  }

  private static DynamoDbAsyncClient clientOf(Server emulator) {
    return DynamoDbAsyncClient.builder()
        .endpointOverride(URI.create(emulator.url().replaceFirst(".*endpoint=", "")))
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")))
        .build();
  }
}
