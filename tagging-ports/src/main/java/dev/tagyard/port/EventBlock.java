package dev.tagyard.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * Consecutive events, compressed together, since they mostly repeat each other. The encoding is
 * part of the storage format.
 *
 * @param last the sequence of its last event, which identifies it
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are carried to and from a store, not compared.
public record EventBlock(long last, byte[] bytes) {
  /** Reading one event inflates its whole block, so blocks are small. */
  public static final int MAX_EVENTS = 100;

  private static final int FULL_BYTES = 64 * 1024;

  /** Text that most events hold, so that a block of one is compact too. It must never change. */
  private static final byte[] DICTIONARY =
      """
      entity.updatedtag.createdtagging.removedtagging.expiredschedule"fields":["lost"import\
      evt_01tagging.appliedcalleranonymous{"cause":"request","effect":"gained","entity":\
      {"type":"","id":""},"tag":{"id":"tag_01","name":"","label":"","color":null},"tagger":"",\
      "status":"active","appliedAt":"20","startsAt":null,"endsAt":null,"onEnd":"remove",\
      "metadata":{}}"""
          .getBytes(UTF_8);

  /**
   * Cuts events, given in order, into blocks. A block stores only its last sequence, so it also
   * ends at a gap, which a log that is being migrated can have.
   */
  public static List<EventBlock> pack(List<Envelope> events) {
    List<EventBlock> blocks = new ArrayList<>();
    int first = 0;
    long size = 0;
    for (int i = 0; i < events.size(); i++) {
      size += events.get(i).data().length();
      boolean endsRun =
          i + 1 == events.size() || events.get(i + 1).sequence() != events.get(i).sequence() + 1;
      if (endsRun || i + 1 - first == MAX_EVENTS || size >= FULL_BYTES) {
        blocks.add(of(events.subList(first, i + 1)));
        first = i + 1;
        size = 0;
      }
    }
    return blocks;
  }

  static EventBlock of(List<Envelope> events) {
    var plain = new ByteArrayOutputStream();
    var packed = new ByteArrayOutputStream();
    var deflater = new Deflater(Deflater.BEST_SPEED);
    deflater.setDictionary(DICTIONARY);
    try (var out = new DataOutputStream(plain);
        var deflated = new DeflaterOutputStream(packed, deflater)) {
      out.writeInt(events.size());
      for (Envelope event : events) {
        write(event, out);
      }
      plain.writeTo(deflated);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return new EventBlock(events.get(events.size() - 1).sequence(), packed.toByteArray());
  }

  /** Its events, in order. A damaged block is a {@link StoreException}. */
  public List<Envelope> events() {
    var inflater = new Inflater();
    try {
      // The first call reads only the header, which asks for the dictionary.
      inflater.setInput(bytes);
      inflater.inflate(new byte[1]);
      inflater.setDictionary(DICTIONARY);
      var in =
          ByteBuffer.wrap(
              new InflaterInputStream(InputStream.nullInputStream(), inflater).readAllBytes());
      List<Envelope> events = new ArrayList<>();
      for (long sequence = last - in.getInt() + 1; sequence <= last; sequence++) {
        events.add(read(sequence, in));
      }
      return events;
    } catch (IOException | DataFormatException | IllegalArgumentException e) {
      throw new StoreException("the log's block that ends at event " + last + " is damaged", e);
    } finally {
      inflater.end();
    }
  }

  private static void write(Envelope event, DataOutputStream out) throws IOException {
    writeText(event.id(), out);
    writeText(event.type(), out);
    out.writeInt(event.version());
    out.writeLong(event.time().toEpochMilli());
    out.writeLong(event.recordedAt().toEpochMilli());
    writeText(event.actorType(), out);
    writeText(event.actorId(), out);
    writeText(event.subject(), out);
    writeText(event.data(), out);
  }

  private static Envelope read(long sequence, ByteBuffer in) {
    return new Envelope(
        sequence,
        readText(in),
        readText(in),
        in.getInt(),
        Instant.ofEpochMilli(in.getLong()),
        Instant.ofEpochMilli(in.getLong()),
        readText(in),
        readText(in),
        readText(in),
        readText(in));
  }

  private static void writeText(String text, DataOutputStream out) throws IOException {
    byte[] utf8 = text.getBytes(UTF_8);
    out.writeInt(utf8.length);
    out.write(utf8);
  }

  private static String readText(ByteBuffer in) {
    byte[] utf8 = new byte[in.getInt()];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }
}
