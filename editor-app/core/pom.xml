<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.diorama</groupId>
    <artifactId>editor-app</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>editor-core</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>assets</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
    </dependency>
  </dependencies>
</project>
