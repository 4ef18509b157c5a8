package dev.diorama.shaders;

import static org.lwjgl.system.MemoryUtil.memUTF8;
import static org.lwjgl.util.shaderc.Shaderc.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.lwjgl.util.shaderc.ShadercIncludeResult;

/**
 * The build step that turns GLSL into SPIR-V. It is a short process of its own, so it leaves its
 * native memory to the system.
 */
final class GlslCompiler {
  private static final String PREAMBLE = "#version 460\n#include \"prelude.glsl\"\n";

  private final long compiler = shaderc_compiler_initialize();
  private final long options = shaderc_compile_options_initialize();
  private final Path sources;

  private GlslCompiler(Path sources) {
    this.sources = sources;
    // No optimisation: drivers do their own, and it would strip the names that the layout test
    // reads.
    shaderc_compile_options_set_target_env(
        options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    shaderc_compile_options_set_warnings_as_errors(options);
    shaderc_compile_options_set_include_callbacks(
        options, (_, name, _, _, _) -> include(memUTF8(name)), (_, _) -> {}, 0);
  }

  /** Takes the folder of the sources and the folder to write to. */
  public static void main(String[] folders) throws IOException {
    GlslCompiler compiler = new GlslCompiler(Path.of(folders[0]));
    for (Shader shader : Shader.values()) {
      byte[] spirv = compiler.compile(shader);
      Path target = Path.of(folders[1], shader.binary());
      // Rewriting an unchanged file would make Maven rebuild every module that follows.
      if (!Files.exists(target) || !Arrays.equals(Files.readAllBytes(target), spirv)) {
        Files.createDirectories(target.getParent());
        Files.write(target, spirv);
      }
    }
  }

  private byte[] compile(Shader shader) throws IOException {
    String name = shader.source();
    int stage =
        switch (name.substring(name.lastIndexOf('.'))) {
          case ".vert" -> shaderc_vertex_shader;
          case ".frag" -> shaderc_fragment_shader;
          case ".comp" -> shaderc_compute_shader;
          default -> throw new IOException(name + " is of no known shader stage");
        };
    String glsl =
        PREAMBLE + shader.definitions() + "#line 1\n" + Files.readString(sources.resolve(name));
    long result = shaderc_compile_into_spv(compiler, glsl, stage, name, "main", options);
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
      throw new IOException(shaderc_result_get_error_message(result));
    }
    ByteBuffer bytes = Objects.requireNonNull(shaderc_result_get_bytes(result));
    byte[] spirv = new byte[bytes.remaining()];
    bytes.get(spirv);
    return spirv;
  }

  private long include(String name) {
    try {
      String glsl = Files.readString(sources.resolve("include").resolve(name));
      return ShadercIncludeResult.calloc()
          .source_name(memUTF8(name, false))
          .content(memUTF8(glsl, false))
          .address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
