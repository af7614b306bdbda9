package dev.tagyard.spring;

import dev.tagyard.api.TagyardApi;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, in the types of Spring Boot 3. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
class HealthInBoot3 {
  @Bean
  @ConditionalOnEnabledHealthIndicator("tagyard")
  HealthIndicator tagyardHealthIndicator(TagyardApi tagyard) {
    return () ->
        Readiness.problemOf(tagyard)
            .map(problem -> Health.down().withDetail("error", problem))
            .orElseGet(Health::up)
            .build();
  }
}
