<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.diorama</groupId>
    <artifactId>diorama</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>render-backend</artifactId>

  <properties>
    <test.options>-Ddiorama.validation=true</test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>assets</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>shaders</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-vulkan</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-vma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-vma</artifactId>
      <version>${lwjgl.version}</version>
      <classifier>${lwjgl.natives}</classifier>
    </dependency>
    <dependency>
      <groupId>dev.diorama</groupId>
      <artifactId>assets</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- macOS has no Vulkan of its own. This is MoltenVK, which draws with Metal. -->
    <profile>
      <id>moltenvk</id>
      <activation>
        <os>
          <family>mac</family>
        </os>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.lwjgl</groupId>
          <artifactId>lwjgl-vulkan</artifactId>
          <version>${lwjgl.version}</version>
          <classifier>${lwjgl.natives}</classifier>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
