<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.xokepoint</groupId>
    <artifactId>xokepoint</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>xokepoint-catalog-service</artifactId>
  <description>Owns the policy and its history, publishes it, and hosts the admin API and the token issuer.</description>

  <dependencies>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-database</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-mcp</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-policy</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-records</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micronaut</groupId>
      <artifactId>micronaut-http-server-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micronaut</groupId>
      <artifactId>micronaut-jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>nimbus-jose-jwt</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jdbi</groupId>
      <artifactId>jdbi3-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.openfga</groupId>
      <artifactId>openfga-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>io.micronaut</groupId>
              <artifactId>micronaut-inject-java</artifactId>
              <version>${micronaut.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
