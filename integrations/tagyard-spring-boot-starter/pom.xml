<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tagyard</groupId>
    <artifactId>tagyard-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tagyard-spring-boot-starter</artifactId>
  <description>Tagyard in Spring Boot 3.5 and 4, embedded or remote.</description>

  <properties>
    <module.name>dev.tagyard.spring</module.name>
    <spring-boot.version>3.5.16</spring-boot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>tagging-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>tagging-client</artifactId>
    </dependency>

    <!-- The application brings its adapter, and its own version of Spring Boot. -->
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>adapter-sqlite</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>adapter-postgres</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>adapter-redis</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.tagyard</groupId>
      <artifactId>adapter-dynamodb</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-actuator-autoconfigure</artifactId>
      <version>${spring-boot.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Spring Boot 4 moved the types for health here. -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-health</artifactId>
      <version>4.2.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>1.15.12</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-test</artifactId>
      <version>${spring-boot.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Describes the properties to editors. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <parameters>true</parameters>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.springframework.boot</groupId>
              <artifactId>spring-boot-configuration-processor</artifactId>
              <version>${spring-boot.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
