package dev.tagyard.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DemoTest {
  @AutoClose final TestServer server = TestServer.start();
  private final Api api = server.tenant(Demo.TENANT);

  @Test
  void theDealershipHasTagsThatStartAndExpireWithinMinutes() {
    Demo.start(server.app().tagyard()).close();
    assertThat(api.find("all=big-deal&all=hot-lead")).isNotEmpty();
    String head = api.get("events?after=head").text("/head");

    server.clock().advance(Duration.ofMinutes(3));

    api.get("tags");
    assertThat(api.get("events?after=" + head).each("/type"))
        .contains("tagging.activated", "tagging.expired");
  }
}
