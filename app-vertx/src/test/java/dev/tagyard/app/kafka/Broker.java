package dev.tagyard.app.kafka;

import static dev.tagyard.contract.server.LocalProcess.HOST;

import dev.tagyard.contract.server.LocalProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.awaitility.Awaitility;

/** A real Kafka broker on loopback, run from the jars that the profile {@code hosts} adds. */
final class Broker implements AutoCloseable {
  static final String USER = "tagyard";
  static final String PASSWORD = "broker-secret";
  private static final int PARTITIONS = 4;

  private final LocalProcess process = LocalProcess.reserve("kafka");
  private final int loginPort = LocalProcess.freePort();
  private final Admin admin;

  Broker() {
    String settings = writeSettings().toString();
    String cluster = Uuid.randomUuid().toString();
    process.run(java("kafka.tools.StorageTool", "format", "-t", cluster, "-c", settings));
    process.start(java("kafka.Kafka", settings), process::acceptsConnections);
    admin = Admin.create(Map.of("bootstrap.servers", address()));
  }

  /** A command that runs a class on this JVM's class path. */
  static List<String> java(String... arguments) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")),
            Stream.of(arguments))
        .toList();
  }

  String address() {
    return HOST + ":" + process.port();
  }

  /** Where it asks for {@link #USER} and {@link #PASSWORD}. */
  String loginAddress() {
    return HOST + ":" + loginPort;
  }

  String createTopic(String name) {
    await(admin.createTopics(List.of(new NewTopic(name, PARTITIONS, (short) 1))).all());
    return name;
  }

  void limitRecords(String topic, int bytes) {
    var limit = new ConfigEntry("max.message.bytes", Integer.toString(bytes));
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var change = new AlterConfigOp(limit, AlterConfigOp.OpType.SET);
    await(admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all());
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> await(admin.describeConfigs(List.of(resource)).all()).get(resource),
            config -> config.get(limit.name()).value().equals(limit.value()));
  }

  /** All that the topic now holds, in order within each partition. */
  List<ConsumerRecord<String, String>> read(String topic) {
    List<TopicPartition> partitions =
        IntStream.range(0, PARTITIONS).mapToObj(n -> new TopicPartition(topic, n)).toList();
    try (var consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", address(), "fetch.max.wait.ms", "10"),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }

  void kill() {
    process.kill();
  }

  void restart() {
    process.restart();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    process.kill();
    process.close();
  }

  private Path writeSettings() {
    String controller = HOST + ":" + LocalProcess.freePort();
    String settings =
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@%3$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%1$s,LOGIN://%2$s,CONTROLLER://%3$s
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,LOGIN:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.login.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
        log.dirs=data
        log.cleaner.dedupe.buffer.size=2097152
        auto.create.topics.enable=false
        broker.heartbeat.interval.ms=500
        broker.session.timeout.ms=3000
        """
            .formatted(address(), loginAddress(), controller, USER, PASSWORD);
    try {
      return Files.writeString(process.directory().resolve("server.properties"), settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T await(KafkaFuture<T> call) {
    return call.toCompletionStage().toCompletableFuture().join();
  }
}
