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

class ScalarLayoutTest {
  @Test
  void everyStructIsLaidOutInJavaAsInTheSpirv() throws Exception {
    Map<String, ScalarLayout> java = javaStructs();
    Set<String> seen = new TreeSet<>();
    for (Shader shader : Shader.values()) {
      for (SpirvReflection.Type type : new SpirvReflection(shader.spirv()).structs()) {
        assertThat(java).as("Java's twins of %s's structs", shader).containsKey(type.name());
        assertThat(java.get(type.name()).fields().stream().map(ScalarLayoutTest::member))
            .as("%s in %s", type.name(), shader)
            .containsExactlyElementsOf(type.members());
        seen.add(type.name());
      }
    }
    assertThat(seen).isNotEmpty().containsExactlyElementsOf(java.keySet());
  }

  private static SpirvReflection.Member member(ScalarLayout.Field field) {
    Class<?> type = field.accessor().getReturnType();
    boolean floats = type == float.class || type.getSimpleName().endsWith("fc");
    return new SpirvReflection.Member(field.name(), field.offset(), field.size(), floats);
  }

  private static Map<String, ScalarLayout> javaStructs() throws Exception {
    Path root =
        Path.of(ShaderStruct.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Map<String, ScalarLayout> layouts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString().replace(".class", "").replace('/', '.');
        Class<?> type = Class.forName(name, false, ShaderStruct.class.getClassLoader());
        if (type.isRecord() && ShaderStruct.class.isAssignableFrom(type)) {
          layouts.put(type.getSimpleName(), ScalarLayout.of(type.asSubclass(ShaderStruct.class)));
        }
      }
    }
    return layouts;
  }
}
