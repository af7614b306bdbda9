package dev.tagyard.app.http;

import dev.tagyard.domain.Refusal;
import java.util.concurrent.CompletionStage;

/**
 * Answers the calls of one route: it parses, calls the engine, and says how to render the result.
 * It runs on an event loop, so it never blocks. It refuses by throwing, or failing with, a {@link
 * Refusal}.
 */
@FunctionalInterface
public interface Endpoint {
  CompletionStage<? extends Reply> answer(Call call);
}
