package dev.diorama.editor.export.godot;

import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.EnvironmentExport;
import dev.diorama.editor.feature.lighting.Environment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * The environment as a {@code WorldEnvironment}: sky, ambient light, fog, exposure, glow and tone
 * mapping.
 */
final class SceneEnvironment {
  /**
   * The cubemap pass, which lights the scene, adds the ambient light. The visible sky adds the
   * sun's disc and the fog instead.
   */
  private static final String SKY_SHADER =
      """
      shader_type sky;
      render_mode disable_fog;

      uniform sampler2D panorama : filter_linear, repeat_enable;
      uniform float turn;
      uniform float strength = 1.0;
      uniform vec3 ambient;
      uniform vec3 fog_colour;
      uniform float fog_share;

      void sky() {
      \tfloat edge = 0.5 / float(textureSize(panorama, 0).y);
      \tvec2 place = vec2((atan(EYEDIR.z, EYEDIR.x) + turn) / TAU + 0.5, clamp(acos(EYEDIR.y) / PI, edge, 1.0 - edge));
      \tCOLOR = strength * textureLod(panorama, place, 0.0).rgb;
      \tif (AT_CUBEMAP_PASS) {
      \t\tCOLOR += ambient;
      \t} else {
      \t\tif (LIGHT0_ENABLED && EYEDIR.y > 0.0) {
      \t\t\tCOLOR += 4.0 * PI * LIGHT0_ENERGY * LIGHT0_COLOR * smoothstep(0.99985, 0.99995, dot(EYEDIR, LIGHT0_DIRECTION));
      \t\t}
      \t\tCOLOR = mix(COLOR, fog_colour, fog_share);
      \t}
      }
      """;

  /** In metres. The sky is as foggy as what is this far away. */
  private static final double SKY_DISTANCE = 100;

  /** The light that Reinhard's curve takes to white, and the side of the table that follows it. */
  private static final float WHITE = 12;

  private static final int TABLE_SIDE = 48;

  private SceneEnvironment() {}

  static GodotValue of(Document document, ResourceFolder folder, Consumer<String> warnings) {
    Environment environment = Environment.of(document);
    Map<String, GodotValue> out = new LinkedHashMap<>();
    out.put("background_mode", GodotValue.of(2));
    out.put(
        "sky",
        new GodotValue.Embedded(
            "Sky",
            "sky",
            Map.of(
                "sky_material",
                skyMaterial(environment, EnvironmentExport.panorama(document, warnings), folder))));
    out.put("tonemap_exposure", GodotValue.of(Math.pow(2, environment.exposure())));
    if (environment.toneMapped()) {
      out.put("tonemap_mode", GodotValue.of(1));
      out.put("tonemap_white", GodotValue.of(WHITE));
      out.put("adjustment_enabled", GodotValue.TRUE);
      out.put("adjustment_color_correction", neutralToneMapping(folder));
    }
    if (environment.fogDensity() > 0) {
      out.put("fog_enabled", GodotValue.TRUE);
      out.put("fog_light_color", GodotValue.colour(environment.fogColour().withAlpha(1)));
      out.put("fog_density", GodotValue.of(environment.fogDensity()));
    }
    if (environment.bloom() > 0) {
      out.put("glow_enabled", GodotValue.TRUE);
      out.put("glow_normalized", GodotValue.TRUE);
      out.put("glow_intensity", GodotValue.of(environment.bloom()));
      out.put("glow_blend_mode", GodotValue.of(0));
      out.put("glow_hdr_scale", GodotValue.of(1.0));
    }
    return new GodotValue.Embedded("Environment", "world", out);
  }

  private static GodotValue skyMaterial(
      Environment environment, Optional<Panorama> imported, ResourceFolder folder) {
    Map<String, GodotValue> out = new LinkedHashMap<>();
    out.put(
        "shader",
        new GodotValue.Embedded("Shader", "sky", Map.of("code", GodotValue.of(SKY_SHADER))));
    out.put(
        "shader_parameter/panorama",
        folder.addTexture(
            "sky", "hdr", imported.orElseGet(environment.sky()::panorama).radianceFile()));
    out.put(
        "shader_parameter/turn",
        GodotValue.of(
            imported.isPresent() ? Math.toRadians(environment.skyTurn()) : environment.sunTurn()));
    out.put("shader_parameter/strength", GodotValue.of(environment.skyStrength()));
    out.put("shader_parameter/ambient", GodotValue.vector(environment.ambient().rgb()));
    out.put("shader_parameter/fog_colour", GodotValue.vector(environment.fogColour().rgb()));
    out.put(
        "shader_parameter/fog_share",
        GodotValue.of(1 - Math.exp(-SKY_DISTANCE * environment.fogDensity())));
    return new GodotValue.Embedded("ShaderMaterial", "sky", out);
  }

  /**
   * Godot lacks Khronos PBR Neutral. Reinhard's curve can be undone, so a colour correction table
   * after it can stand in.
   */
  private static GodotValue neutralToneMapping(ResourceFolder folder) {
    List<GodotValue> slices =
        IntStream.range(0, TABLE_SIDE)
            .<GodotValue>mapToObj(blue -> {
              byte[] texels = new byte[3 * TABLE_SIDE * TABLE_SIDE];
              for (int texel = 0; texel < TABLE_SIDE * TABLE_SIDE; texel++) {
                Vector3f shown =
                    neutral(
                        new Vector3f(
                            lightAt(texel % TABLE_SIDE),
                            lightAt(texel / TABLE_SIDE),
                            lightAt(blue)));
                for (int i = 0; i < 3; i++) {
                  texels[3 * texel + i] = (byte) Math.round(255 * Rgba.toSrgb(shown.get(i)));
                }
              }
              Map<String, GodotValue> image =
                  new TreeMap<>(
                      Map.of(
                          "data", GodotValue.bytes(texels),
                          "format", GodotValue.of("RGB8"),
                          "mipmaps", GodotValue.FALSE,
                          "width", GodotValue.of(TABLE_SIDE),
                          "height", GodotValue.of(TABLE_SIDE)));
              return new GodotValue.Embedded(
                  "Image", "slice" + blue, Map.of("data", GodotValue.dictionary(image)));
            })
            .toList();
    return folder.addResource(
        "ImageTexture3D",
        "environment",
        "neutral_tone_mapping",
        Map.of("_images", GodotValue.array(slices)));
  }

  /**
   * Godot looks colours up in sRGB, from edge to edge of the table. The first texel must be black
   * all the same.
   */
  private static float lightAt(int texel) {
    double mapped = texel == 0 ? 0 : Rgba.toLinear((texel + 0.5) / TABLE_SIDE);
    // The root of mapped = x (1 + x / white²) / (1 + x).
    return (float)
        (2
            * mapped
            / (1 - mapped + Math.sqrt((1 - mapped) * (1 - mapped) + 4 * mapped / (WHITE * WHITE))));
  }

  private static Vector3f neutral(Vector3f light) {
    float knee = 0.76f;
    float least = light.get(light.minComponent());
    light.sub(new Vector3f(least < 0.08f ? least - 6.25f * least * least : 0.04f));
    float peak = light.get(light.maxComponent());
    if (peak < knee) {
      return light;
    }
    float mapped = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return new Vector3f(mapped).lerp(light.mul(mapped / peak), 1 / (0.15f * (peak - mapped) + 1));
  }
}
