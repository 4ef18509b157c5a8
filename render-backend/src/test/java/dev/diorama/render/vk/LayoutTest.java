package dev.diorama.render.vk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.shaders.Shader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void everyStructIsLaidOutInJavaAsInTheSpirv() throws Exception {
    Map<String, Layout> java = javaStructs();
    Set<String> seen = new TreeSet<>();
    for (Shader shader : Shader.values()) {
      for (Spirv.Type type : new Spirv(shader.spirv()).structs()) {
        assertThat(java).as("Java's twins of %s's structs", shader).containsKey(type.name());
        assertThat(java.get(type.name()).fields().stream().map(LayoutTest::member))
            .as("%s in %s", type.name(), shader)
            .containsExactlyElementsOf(type.members());
        seen.add(type.name());
      }
    }
    assertThat(seen).isNotEmpty().containsExactlyElementsOf(java.keySet());
  }

  private static Spirv.Member member(Layout.Field field) {
    Class<?> type = field.accessor().getReturnType();
    boolean floats = type == float.class || type.getSimpleName().endsWith("fc");
    return new Spirv.Member(field.name(), field.offset(), field.size(), floats);
  }

  private static Map<String, Layout> javaStructs() throws Exception {
    Path root = Path.of(Struct.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Map<String, Layout> layouts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString().replace(".class", "").replace('/', '.');
        Class<?> type = Class.forName(name, false, Struct.class.getClassLoader());
        if (type.isRecord() && Struct.class.isAssignableFrom(type)) {
          layouts.put(type.getSimpleName(), Layout.of(type.asSubclass(Struct.class)));
        }
      }
    }
    return layouts;
  }
}
