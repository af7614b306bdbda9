package dev.tagyard.app.webhook;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Guards against server-side request forgery: a webhook may reach only public addresses and those
 * in {@code webhooks.allowHosts}.
 */
public final class AddressGuard {
  private static final List<IpSubnetFilterRule> NOT_PUBLIC =
      ranges(
          "0.0.0.0/8",
          "10.0.0.0/8",
          "100.64.0.0/10",
          "127.0.0.0/8",
          "169.254.0.0/16",
          "172.16.0.0/12",
          "192.0.0.0/24",
          "192.168.0.0/16",
          "198.18.0.0/15",
          "224.0.0.0/3",
          // Teredo and 6to4 are tunnels to any IPv4 address.
          "2001::/32",
          "2002::/16");
  private static final List<IpSubnetFilterRule> GLOBAL_IPV6 = ranges("2000::/3");
  private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9_.-]+");

  private final Set<String> names = new HashSet<>();
  private final Set<InetAddress> addresses = new HashSet<>();
  private final List<IpSubnetFilterRule> ranges = new ArrayList<>();

  /** Each entry is a host name, an address, or a range such as {@code 10.1.0.0/16}. */
  public AddressGuard(List<String> allowHosts) {
    for (String entry : allowHosts) {
      InetAddress address = NetUtil.createInetAddressFromIpAddressString(entry);
      String name = entry.toLowerCase(Locale.ROOT);
      if (address != null) {
        addresses.add(address);
      } else if (HOST_NAME.matcher(name).matches()) {
        names.add(name);
      } else {
        ranges.add(listedRange(entry));
      }
    }
  }

  /** Those of a host's addresses that may be connected to. */
  List<InetAddress> permitted(String host, List<InetAddress> resolved) {
    return resolved.stream()
        .filter(
            address ->
                names.contains(host)
                    || addresses.contains(address)
                    || within(ranges, address)
                    || isPublic(address))
        .toList();
  }

  private static boolean isPublic(InetAddress address) {
    return (address instanceof Inet4Address || within(GLOBAL_IPV6, address))
        && !within(NOT_PUBLIC, address);
  }

  private static boolean within(List<IpSubnetFilterRule> ranges, InetAddress address) {
    var socket = new InetSocketAddress(address, 0);
    return ranges.stream().anyMatch(range -> range.matches(socket));
  }

  private static IpSubnetFilterRule listedRange(String entry) {
    String[] parts = entry.split("/", 2);
    InetAddress base = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (base == null
        || !parts[1].matches("[0-9]{1,3}")
        || Integer.parseInt(parts[1]) > Byte.SIZE * base.getAddress().length) {
      throw Code.INVALID_REQUEST.refusal(
          "webhooks.allowHosts cannot hold %s; use a host name, an address or a range such as 10.1.0.0/16, with no port",
          Text.quote(entry));
    }
    return new IpSubnetFilterRule(base, Integer.parseInt(parts[1]), IpFilterRuleType.ACCEPT);
  }

  private static List<IpSubnetFilterRule> ranges(String... blocks) {
    return Stream.of(blocks).map(AddressGuard::listedRange).toList();
  }
}
