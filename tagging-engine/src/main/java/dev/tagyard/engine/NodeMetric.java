package dev.tagyard.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One number of {@link NodeStats}, as any metrics library needs it.
 *
 * @param name in Micrometer's style, such as {@code tagyard.write.backlog}
 * @param counter whether it only rises; otherwise it is a gauge
 */
public record NodeMetric(
    String name, String description, boolean counter, ToDoubleFunction<NodeStats> value) {
  public static final List<NodeMetric> ALL =
      List.of(
          counter("commits", "Commits by this node", NodeStats::commits),
          counter("conflicts", "Commits that lost to another node's", NodeStats::conflicts),
          gauge(
              "write.backlog",
              "Records and events that the waiting writes will make",
              NodeStats::writeBacklog),
          gauge(
              "scheduler.lag.seconds",
              "How overdue the most overdue start or end is",
              stats -> seconds(stats.schedulerLag())),
          gauge(
              "clock.skew.seconds",
              "How far this node's clock is ahead of its store's",
              stats -> seconds(stats.clockSkew())),
          gauge(
              "memory.bytes",
              "Memory that work in progress holds",
              stats -> (double) stats.workMemory().used()),
          gauge(
              "memory.budget.bytes",
              "Memory that work in progress may hold",
              stats -> (double) stats.workMemory().budget()),
          gauge(
              "index.bytes",
              "Memory that the search indexes hold",
              stats -> (double) stats.indexMemory().used()),
          gauge(
              "index.budget.bytes",
              "Memory that the search indexes may hold",
              stats -> (double) stats.indexMemory().budget()),
          gauge("index.tenants", "Tenants that have a search index", NodeStats::indexedTenants),
          counter("index.builds", "Builds of a search index", NodeStats::indexBuilds));

  /** Its value now. */
  public double of(Tagyard node) {
    return value.applyAsDouble(node.stats());
  }

  private static NodeMetric counter(
      String name, String description, ToDoubleFunction<NodeStats> value) {
    return new NodeMetric("tagyard." + name, description, true, value);
  }

  private static NodeMetric gauge(
      String name, String description, ToDoubleFunction<NodeStats> value) {
    return new NodeMetric("tagyard." + name, description, false, value);
  }

  private static double seconds(Duration span) {
    return span.toMillis() / 1000.0;
  }
}
