<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.xokepoint</groupId>
    <artifactId>xokepoint</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>xokepoint-policy</artifactId>
  <description>Schemas, mappings, conditions and relations, as the catalog checks them and the PDP runs them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-service-kit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.xokepoint</groupId>
      <artifactId>xokepoint-json</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
    </dependency>
  </dependencies>
</project>
