<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.diorama</groupId>
    <artifactId>diorama</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>editor-app</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>viewport</module>
    <module>desktop</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>assets</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Each module's tests share the fixtures of those below it. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
