package dev.tagyard.bench.load;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One HTTP/1.1 connection to a local Tagyard, with one call at a time. A full client would cost as
 * much as the server's cheapest routes, on the same cores, and so flatter every ratio to them.
 */
public final class Connection implements AutoCloseable {
  static final int PATIENCE_MILLIS = 120_000;

  private static final String END_OF_HEAD = "\r\n\r\n";
  private static final String LENGTH = "\r\ncontent-length: ";
  private static final byte[] LAST_CHUNK = "\r\n0\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
  private static final int NO_CONTENT = 204;
  private static final int STATUS_AT = "HTTP/1.1 ".length();
  private static final int MAX_HEAD_BYTES = 1024;

  private final int port;
  private final SocketChannel channel;
  private byte[] received = new byte[16 * 1024];
  private int size;

  public Connection(int port) {
    this.port = port;
    try {
      channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      channel.socket().setTcpNoDelay(true);
      channel.socket().setSoTimeout(PATIENCE_MILLIS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for the reply, which must be a good one. */
  public Reply call(Request request) {
    return request.accept(attempt(request));
  }

  /** Waits for the reply, whatever it is. */
  public Reply attempt(Request request) {
    try {
      send(request);
      InputStream in = channel.socket().getInputStream();
      Optional<Reply> reply;
      do {
        reply = take(in.read(received, size, received.length - size));
      } while (reply.isEmpty());
      return reply.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From now on it is used through {@link #send} and {@link #poll}. */
  void register(Selector selector, Object attachment) throws IOException {
    channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, attachment);
  }

  void send(Request request) throws IOException {
    var bytes = ByteBuffer.wrap(request.bytes(port));
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  /** Reads what has arrived, and returns the reply once it is whole. */
  Optional<Reply> poll() throws IOException {
    return take(channel.read(ByteBuffer.wrap(received, size, received.length - size)));
  }

  private Optional<Reply> take(int bytesRead) throws IOException {
    if (bytesRead < 0) {
      throw new EOFException("the server closed the connection");
    }
    size += bytesRead;
    if (size == received.length) {
      received = Arrays.copyOf(received, 2 * size);
    }
    var start =
        new String(received, 0, Math.min(size, MAX_HEAD_BYTES), StandardCharsets.ISO_8859_1);
    int blankLine = start.indexOf(END_OF_HEAD);
    if (blankLine < 0) {
      return Optional.empty();
    }
    int bodyAt = blankLine + END_OF_HEAD.length();
    int status = Integer.parseInt(start, STATUS_AT, STATUS_AT + 3, 10);
    int header = start.lastIndexOf(LENGTH, blankLine);
    Optional<String> body =
        status == NO_CONTENT
            ? Optional.of("")
            : header < 0 ? chunks(bodyAt) : plain(bodyAt, start, header + LENGTH.length());
    if (body.isPresent()) {
      size = 0;
    }
    return body.map(text -> new Reply(status, text));
  }

  private Optional<String> plain(int bodyAt, String head, int lengthAt) {
    int length = Integer.parseInt(head, lengthAt, head.indexOf('\r', lengthAt), 10);
    return size < bodyAt + length
        ? Optional.empty()
        : Optional.of(new String(received, bodyAt, length, StandardCharsets.UTF_8));
  }

  /** The server's JSON holds no line break, so the lines are a size and a chunk in turn. */
  private Optional<String> chunks(int bodyAt) {
    if (!Arrays.equals(
        received, size - LAST_CHUNK.length, size, LAST_CHUNK, 0, LAST_CHUNK.length)) {
      return Optional.empty();
    }
    List<String> lines =
        new String(received, bodyAt, size - bodyAt, StandardCharsets.UTF_8).lines().toList();
    return Optional.of(
        IntStream.iterate(1, i -> i < lines.size(), i -> i + 2)
            .mapToObj(lines::get)
            .collect(Collectors.joining()));
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
