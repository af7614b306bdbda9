package dev.tagyard.app.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A socket to a test's own server, for requests that a proper client refuses to send. */
public final class RawConnection implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader replies;

  public RawConnection(URI server) throws IOException {
    socket = new Socket(server.getHost(), server.getPort());
    socket.setSoTimeout(60_000);
    replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
  }

  /** Sends a request's line, such as {@code GET /}, and its headers. Each character is one byte. */
  public RawConnection begin(String line, String... headers) throws IOException {
    return write(
        line
            + " HTTP/1.1\r\nHost: localhost\r\n"
            + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
            + "\r\n");
  }

  public RawConnection write(String bytes) throws IOException {
    socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    return this;
  }

  /** Reads one reply that is not chunked. */
  public Answer read() throws IOException {
    int status = Integer.parseInt(replies.readLine().split(" ", 3)[1]);
    Map<String, List<String>> fields = new HashMap<>();
    for (String line = replies.readLine(); !line.isEmpty(); line = replies.readLine()) {
      String[] sides = line.split(": ", 2);
      fields.put(sides[0], List.of(sides[1]));
    }
    HttpHeaders headers = HttpHeaders.of(fields, (name, value) -> true);
    byte[] body = new byte[(int) headers.firstValueAsLong("Content-Length").orElse(0)];
    for (int i = 0; i < body.length; i++) {
      body[i] = (byte) replies.read();
    }
    return new Answer(status, headers, new String(body, UTF_8));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
