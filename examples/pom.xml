<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Only builds the examples in one run. None inherits from it, so each can be copied alone. -->
  <!-- .ci/hosts builds the Spring Boot and Quarkus examples, and runs host-tests on them. -->
  <groupId>com.example</groupId>
  <artifactId>examples</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>domain-only</module>
    <module>plain-service</module>
    <module>host-clients</module>
    <module>memory-adapter</module>
  </modules>
</project>
