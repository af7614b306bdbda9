package dev.tagyard.app.webhook;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses are only judged here. None is resolved or connected to. */
class AddressGuardTest {
  private static final AddressGuard STRICT = new AddressGuard(List.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "127.9.9.9",
        "0.0.0.0",
        "10.0.0.1",
        "172.16.0.1",
        "172.31.255.255",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fd12::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "2001::1"
      })
  void refusesWhatIsNotPublic(String address) {
    assertThat(permits(STRICT, "receiver.test", address)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"203.0.113.7", "172.32.0.1", "100.128.0.1", "2001:db8::1"})
  void passesWhatIsPublic(String address) {
    assertThat(permits(STRICT, "receiver.test", address)).isTrue();
  }

  @Test
  void passesOnlyTheNamesAddressesAndRangesThatAreListed() {
    var guard = new AddressGuard(List.of("CRM.internal", "127.0.0.1", "10.1.0.0/16", "fd12::/16"));

    assertThat(permits(guard, "crm.internal", "192.168.0.9")).isTrue();
    assertThat(permits(guard, "other.internal", "192.168.0.9")).isFalse();
    assertThat(permits(guard, "localhost", "127.0.0.1")).isTrue();
    assertThat(permits(guard, "localhost", "127.0.0.2")).isFalse();
    assertThat(permits(guard, "a.test", "10.1.2.3")).isTrue();
    assertThat(permits(guard, "a.test", "10.2.2.3")).isFalse();
    assertThat(permits(guard, "a.test", "fd12::9")).isTrue();
    assertThat(permits(guard, "a.test", "fd13::9")).isFalse();
    assertThat(permits(guard, "a.test", "::1")).isFalse();
  }

  @Test
  void keepsOnlyThePublicAddressesOfAHostThatHasBoth() {
    assertThat(STRICT.permitted("a.test", List.of(address("10.0.0.1"), address("203.0.113.7"))))
        .containsExactly(address("203.0.113.7"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "localhost:8080", "http://crm", "10.0.0.0/33", "10.0.0.0/", "*.internal"})
  void namesAnEntryThatItCannotRead(String entry) {
    assertThatThrownBy(() -> new AddressGuard(List.of(entry)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("'" + entry + "'");
  }

  private static boolean permits(AddressGuard guard, String host, String address) {
    return !guard.permitted(host, List.of(address(address))).isEmpty();
  }

  static InetAddress address(String literal) {
    return requireNonNull(NetUtil.createInetAddressFromIpAddressString(literal));
  }
}
