package dev.tagyard.client;

import java.net.http.HttpResponse;

/** Reads the successful replies to one request's attempts. */
@FunctionalInterface
interface ReplyReader<T> {
  /** With {@code inDoubt}, an attempt since the last reply may have written something. */
  T read(HttpResponse<String> reply, boolean inDoubt);

  /** False if sending the request again may do more of its work. */
  default boolean isFinal(T result) {
    return true;
  }
}
