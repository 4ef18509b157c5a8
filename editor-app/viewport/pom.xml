<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.diorama</groupId>
    <artifactId>editor-app</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>editor-viewport</artifactId>

  <properties>
    <test.options>-Ddiorama.validation=true</test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>editor-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>render-backend</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>editor-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
