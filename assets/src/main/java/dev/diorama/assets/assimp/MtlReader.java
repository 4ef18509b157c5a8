package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads an OBJ's material library, as Blender does. Assimp's reader drops the scale and offset of
 * maps, reads a grey of one number as red, and would have to be allowed to open files.
 */
final class MtlReader {
  private static final Pattern OPTION =
      Pattern.compile(
          "-(?:(o|s|t|mm|bm|boost|texres)((?:\\s+[-+]?[\\d.]+(?:[eE][-+]?\\d+)?(?=\\s)){1,3})|(blendu|blendv|cc|clamp|imfchan|type)\\s+(\\S+))\\s+");

  /** By lower-case keyword, the rest of the last line that has it. */
  private final Map<String, String> statements;

  private final boolean fromBlender;

  private final UnaryOperator<String> paths;

  private MtlReader(
      Map<String, String> statements, boolean fromBlender, UnaryOperator<String> paths) {
    this.statements = statements;
    this.fromBlender = fromBlender;
    this.paths = paths;
  }

  /**
   * The materials by name. {@code paths} turns a texture's path into one from the model's folder.
   */
  static Map<String, SourceMaterial> read(Blob file, UnaryOperator<String> paths) {
    Map<String, Map<String, String>> all = new LinkedHashMap<>();
    Map<String, String> current = new HashMap<>();
    for (String line : ObjText.utf8(file).text().lines().toList()) {
      String[] words = line.strip().split("\\s+", 2);
      String rest = words.length > 1 ? words[1] : "";
      if (words[0].equalsIgnoreCase("newmtl")) {
        current = all.computeIfAbsent(rest, _ -> new HashMap<>());
      } else {
        current.put(words[0].toLowerCase(Locale.ROOT), rest);
      }
    }
    boolean fromBlender = ImportRequest.header(file).contains("Blender");
    Map<String, SourceMaterial> materials = new HashMap<>();
    all.forEach((name, statements) ->
        materials.put(
            name,
            Refusal.withContext(
                "its material " + name,
                () -> new MtlReader(statements, fromBlender, paths).material(name))));
    return materials;
  }

  private SourceMaterial material(String name) {
    SourceMaterial plain = SourceMaterial.plain(name);
    // Some exporters write opacity as Tr, so a Tr of 1 is taken as opaque and not as invisible.
    float opacity =
        number("d")
            .or(() -> number("tr").filter(clear -> clear < 1).map(clear -> 1 - clear))
            .orElse(1f);
    float model = number("illum").orElse(2f);
    // Without the PBR extension, Blender marks metal by a reflective illumination model, and puts
    // the metallic factor in Ka.
    float metallic =
        number("pm")
            .or(() -> number("ka").filter(_ -> fromBlender && (model == 3 || model == 6)))
            .orElse(0f);
    SourceMaterial material =
        number("pr")
            .map(plain::withRoughness)
            .or(() -> number("ns").map(exponent -> plain.withShininess(exponent, 1000)))
            .orElse(plain)
            .withColour(colour("kd").orElse(plain.colour()).withAlpha(opacity))
            .withEmission(colour("ke").orElse(new Rgba(0, 0, 0, 1)))
            .withMetallic(metallic)
            .with("extensions/KHR_materials_unlit", model == 0 ? JsonObject.EMPTY : null);
    for (SourceMaterial.Slot slot : SourceMaterial.Slot.values()) {
      Optional<String> statement =
          keywords(slot)
              .map(keyword -> statements.getOrDefault(keyword, ""))
              .filter(text -> !text.isEmpty())
              .findFirst();
      if (statement.isPresent()) {
        material = material.with(slot, map(statement.get()));
      }
    }
    return material;
  }

  private Stream<String> keywords(SourceMaterial.Slot slot) {
    return switch (slot) {
      case COLOR -> Stream.of("map_kd");
      case OPACITY -> Stream.of("map_d");
      case EMISSION -> Stream.of("map_ke");
      case NORMAL -> Stream.of("norm", "map_kn");
      case BUMP -> Stream.of("map_bump", "bump");
      case ROUGHNESS -> fromBlender ? Stream.of("map_pr", "map_ns") : Stream.of("map_pr");
      case GLOSSINESS -> fromBlender ? Stream.empty() : Stream.of("map_ns");
      case METAL -> fromBlender ? Stream.of("map_pm", "map_refl", "refl") : Stream.of("map_pm");
      // Older exporters repeat the colour map as the ambient one.
      case OCCLUSION ->
          statements.containsKey("pr")
                  && !Objects.equals(statements.get("map_ka"), statements.get("map_kd"))
              ? Stream.of("map_ka")
              : Stream.empty();
    };
  }

  /** Options, and then a file's name, which may have spaces. */
  private SourceMaterial.SourceMap map(String statement) {
    Map<String, String> options = new HashMap<>();
    Matcher option = OPTION.matcher(statement);
    int end = 0;
    for (; option.region(end, statement.length()).lookingAt(); end = option.end()) {
      int group = option.group(1) == null ? 3 : 1;
      options.put(option.group(group), option.group(group + 1));
    }
    float[] offset = numbers(options.getOrDefault("o", ""), 0, 0);
    float[] scale = numbers(options.getOrDefault("s", ""), 1, 1);
    Sampler.Wrap wrap =
        options.getOrDefault("clamp", "").equals("on") ? Sampler.Wrap.CLAMP : Sampler.Wrap.REPEAT;
    JsonObject info = SourceMaterial.SourceMap.info(0, offset[0], offset[1], scale[0], scale[1], 0);
    float strength = numbers(options.getOrDefault("bm", ""), 1)[0];
    return new SourceMaterial.SourceMap(
        paths.apply(ObjText.unquoted(statement.substring(end))),
        info.with("scale", strength == 1 ? null : Json.of(strength)),
        wrap,
        wrap);
  }

  private Optional<Float> number(String keyword) {
    return colour(keyword).map(Rgba::red);
  }

  /** One number is a grey. A spectral curve, CIE XYZ or a halo counts as nothing. */
  private Optional<Rgba> colour(String keyword) {
    return Optional.ofNullable(statements.get(keyword))
        .filter(text -> !text.matches("(spectral|xyz|-halo)\\s.*|"))
        .map(text -> {
          float grey = numbers(text, 0)[0];
          float[] rgb = numbers(text, grey, grey, grey);
          return new Rgba(rgb[0], rgb[1], rgb[2], 1);
        });
  }

  /** As many numbers as {@code otherwise} has, which stand in for those that are left out. */
  private static float[] numbers(String text, float... otherwise) {
    List<String> words =
        Stream.of(text.replaceFirst("#.*", "").split("\\s+", -1))
            .filter(word -> !word.isEmpty())
            .toList();
    float[] numbers = otherwise.clone();
    for (int i = 0; i < Math.min(words.size(), numbers.length); i++) {
      try {
        // Some exporters write their locale's decimal comma, which Assimp accepts in the OBJ too.
        numbers[i] = AssimpValues.finite(Float.parseFloat(words.get(i).replace(',', '.')));
      } catch (NumberFormatException _) {
        throw new Refusal("\"%.40s\" is no number.".formatted(words.get(i)));
      }
    }
    return numbers;
  }
}
