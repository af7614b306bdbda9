package dev.tagyard.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.tagyard.port.StoreException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Keys or actions as one binary attribute, which is part of the storage format. The items of a
 * commit repeat each other, so deflating them saves most of the write units.
 */
final class ActionCodec {
  /** What packing can add to an item's size, for its kind and the lengths of its strings. */
  private static final int BYTES_PER_ATTRIBUTE = 32;

  private ActionCodec() {}

  /** At least as many bytes as an action takes when packed, even if it does not deflate. */
  static int boundOf(Action action) {
    return action.bytes() + action.item().attributes().size() * BYTES_PER_ATTRIBUTE;
  }

  static AttributeValue ofKeys(List<ItemKey> keys) {
    return pack(keys.stream().flatMap(key -> Stream.of(key.partition(), key.sort())).toList());
  }

  static List<ItemKey> keys(AttributeValue packed) {
    return Futures.chunks(unpack(packed), 2).stream()
        .map(pair -> new ItemKey(pair.get(0), pair.get(1)))
        .toList();
  }

  /** Packs actions that have no condition, and whose attributes are strings or numbers. */
  static AttributeValue ofActions(List<Action> actions) {
    List<String> strings = new ArrayList<>();
    for (Action action : actions) {
      strings.add(action.kind().name());
      strings.add(Integer.toString(action.item().attributes().size()));
      action
          .item()
          .attributes()
          .forEach(
              (name, value) -> {
                strings.add(name);
                strings.add(value.s() != null ? "S" + value.s() : "N" + value.n());
              });
    }
    return pack(strings);
  }

  static List<Action> actions(AttributeValue packed) {
    List<Action> actions = new ArrayList<>();
    for (Iterator<String> strings = unpack(packed).iterator(); strings.hasNext(); ) {
      Action.Kind kind = Action.Kind.valueOf(strings.next());
      Map<String, AttributeValue> attributes = new HashMap<>();
      for (int left = Integer.parseInt(strings.next()); left > 0; left--) {
        String name = strings.next();
        String typed = strings.next();
        String value = typed.substring(1);
        attributes.put(name, typed.startsWith("S") ? fromS(value) : AttributeValue.fromN(value));
      }
      actions.add(Action.of(kind, new Item(attributes)));
    }
    return actions;
  }

  private static AttributeValue pack(List<String> strings) {
    var packed = new ByteArrayOutputStream();
    try (var out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed)))) {
      out.writeInt(strings.size());
      for (String string : strings) {
        byte[] bytes = string.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(packed.toByteArray()));
  }

  private static List<String> unpack(AttributeValue packed) {
    try (var in =
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(packed.b().asInputStream())))) {
      List<String> strings = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        strings.add(new String(in.readNBytes(in.readInt()), UTF_8));
      }
      return strings;
    } catch (IOException e) {
      throw new StoreException("a head or a journal in DynamoDB is damaged", e);
    }
  }
}
