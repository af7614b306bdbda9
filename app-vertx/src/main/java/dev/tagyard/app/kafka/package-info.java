/** Publishes events to Kafka. The engine decides what is sent, and when. */
@NullMarked
package dev.tagyard.app.kafka;

import org.jspecify.annotations.NullMarked;
