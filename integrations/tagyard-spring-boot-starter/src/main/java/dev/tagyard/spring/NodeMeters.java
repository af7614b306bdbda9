package dev.tagyard.spring;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.engine.NodeMetric;
import dev.tagyard.engine.Tagyard;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** An embedded engine's metrics, under the server's names. A remote server reports its own. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterBinder.class)
class NodeMeters {
  @Bean
  MeterBinder tagyardMeters(TagyardApi tagyard) {
    return registry -> {
      if (tagyard instanceof Tagyard node) {
        NodeMetric.ALL.forEach(metric -> register(metric, node, registry));
      }
    };
  }

  private static void register(NodeMetric metric, Tagyard node, MeterRegistry registry) {
    if (metric.counter()) {
      FunctionCounter.builder(metric.name(), node, metric::of)
          .description(metric.description())
          .register(registry);
    } else {
      Gauge.builder(metric.name(), node, metric::of)
          .description(metric.description())
          .register(registry);
    }
  }
}
