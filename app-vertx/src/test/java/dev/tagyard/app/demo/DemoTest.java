package dev.tagyard.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DemoTest {
  @AutoClose final TestServer server = TestServer.start();
  private final Api api = server.tenant(Demo.TENANT);

  @Test
  void theDealershipHasStructureAPastAndTagsThatStartAndExpireWithinMinutes() {
    Instant opened = server.clock().instant();
    Demo.start(server.app().tagyard(), server.clock()::advance).close();
    assertThat(server.clock().instant()).isEqualTo(opened.plus(Demo.PAST));
    assertThat(api.get("facets?parent=body").each("/name")).containsExactly("car", "pickup");
    assertThat(api.find("q=" + Api.escape("priority >= 2"))).isNotEmpty();
    assertThat(api.find("q=call-now"))
        .isNotEmpty()
        .isEqualTo(api.find("type=customer&all=hot-lead&none=do-not-call"));
    assertThat(api.get("events?types=tagging.expired").each("/time")).isNotEmpty();
    assertThat(api.find("all=big-deal&all=hot-lead")).isNotEmpty();
    String head = api.get("events?after=head").text("/head");

    server.clock().advance(Duration.ofMinutes(3));

    api.get("tags");
    assertThat(api.get("events?after=" + head).each("/type"))
        .contains("tagging.activated", "tagging.expired");
  }
}
