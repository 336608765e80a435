<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.xokepoint</groupId>
    <artifactId>xokepoint</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>xokepoint-pdp-service</artifactId>
  <description>Decides tool calls.</description>

  <dependencies>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-http</artifactId>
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
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-snapshots</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-tokens</artifactId>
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
      <!-- Other gateways' contracts are compiled here, so that the proto jar holds none of them. -->
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
