package dev.tagyard.app.http;

import dev.tagyard.domain.Refusal;
import java.util.concurrent.CompletionStage;

/**
 * Handles one route: it parses the request, calls the engine and returns a reply. It runs on an
 * event loop, so it must not block. It rejects a request by throwing, or failing with, a {@link
 * Refusal}.
 */
@FunctionalInterface
public interface Endpoint {
  CompletionStage<? extends Reply> answer(Call call);
}
