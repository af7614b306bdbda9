package com.example.hosts;

import java.nio.file.Path;
import java.util.List;

/** A packaged example, and the names of its framework's properties. */
enum Host {
  SPRING_BOOT_3("spring-boot-3/target/spring-boot-1.jar"),
  SPRING_BOOT_4("spring-boot/target/spring-boot-1.jar"),
  QUARKUS("quarkus/target/quarkus-app/quarkus-run.jar");

  private final String jar;

  Host(String jar) {
    this.jar = jar;
  }

  Path jar() {
    return Path.of("..", jar).toAbsolutePath();
  }

  String port(int port) {
    return (this == QUARKUS ? "quarkus.http.port=" : "server.port=") + port;
  }

  List<String> dataSource(String jdbcUrl, String user, String password) {
    String prefix = this == QUARKUS ? "quarkus.datasource." : "spring.datasource.";
    return List.of(
        prefix + (this == QUARKUS ? "jdbc.url=" : "url=") + jdbcUrl,
        prefix + "username=" + user,
        prefix + "password=" + password);
  }

  String noDataSource() {
    return this == QUARKUS
        ? "quarkus.datasource.active=false"
        : "spring.profiles.active=no-database";
  }
}
