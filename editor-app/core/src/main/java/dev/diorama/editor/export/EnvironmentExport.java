package dev.diorama.editor.export;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.light.Sky;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3fc;

/**
 * Writes the environment and the page's options into an export for the web, as {@code
 * DIORAMA_environment}.
 */
public final class EnvironmentExport {
  static final String NAME = "DIORAMA_environment";

  private EnvironmentExport() {}

  /** A model that was imported from such an export still has that one's. */
  static Model withoutEarlier(Model model) {
    ModelEditor out = model.edit();
    out.setRoot(Extensions.without(model.root(), NAME));
    return out.build();
  }

  /** It comes after the export's passes, which would take the sky's image for a picture. */
  static Model apply(Model model, Document document, PageOptions page, Consumer<String> warning) {
    Environment environment = Environment.of(document);
    ModelEditor out = model.edit();
    JsonObject sky =
        panorama(document, warning)
            .map(panorama ->
                JsonObject.EMPTY
                    .with(
                        "image",
                        out.add(
                            Kind.IMAGE,
                            JsonObject.EMPTY.with("name", "sky").with("mimeType", "image/png"),
                            Images.encodePng(panorama.rgbe())))
                    .with("turn", Json.of((float) Math.toRadians(environment.skyTurn()))))
            .orElseGet(() -> builtInSky(environment));
    Nodes nodes = model.nodes();
    if (!page.camera().isEmpty()
        && IntStream.range(0, nodes.size())
            .noneMatch(node ->
                nodes.link(node, "camera") >= 0 && nodes.name(node).equals(page.camera()))) {
      warning.accept(
          "The page cannot open at “%s”: the export has no camera of that name."
              .formatted(page.camera()));
    }
    out.setRoot(
        model
            .root()
            .withAt(
                "extensions/" + NAME,
                JsonObject.EMPTY
                    .with("sky", sky.with("strength", Json.of(environment.skyStrength())))
                    .with(
                        "sun",
                        JsonObject.EMPTY
                            .with("toSun", json(environment.toSun()))
                            .with("lux", json(environment.sunlight())))
                    .with("ambient", json(environment.ambient().rgb()))
                    .with(
                        "fog",
                        JsonObject.EMPTY
                            .with("colour", json(environment.fogColour().rgb()))
                            .with("density", Json.of(environment.fogDensity())))
                    .with("exposure", Json.of(environment.exposure()))
                    .with("toneMapped", Json.of(environment.toneMapped()))
                    .with("bloom", Json.of(environment.bloom()))
                    .with(
                        "visit",
                        RecordType.of(PageOptions.class)
                            .write(page, Naming.NONE)
                            .without("title"))));
    return out.build();
  }

  private static JsonObject builtInSky(Environment environment) {
    Sky.Palette palette = environment.sky().palette();
    return JsonObject.EMPTY
        .with("zenith", json(palette.zenith()))
        .with("horizon", json(palette.horizon()))
        .with("ground", json(palette.ground()))
        .with("glow", json(palette.sun()))
        .with("toGlow", json(environment.sky().toSun()))
        .with("turn", Json.of(environment.sunTurn()));
  }

  private static Json json(Vector3fc vector) {
    return Json.array(vector.x(), vector.y(), vector.z());
  }

  /** The imported one, if there is one that can be read. */
  public static Optional<Panorama> panorama(Document document, Consumer<String> warning) {
    Environment.SkyImage image = Environment.PANORAMA.get(document, 0);
    if (image == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(Panorama.decode(image.bytes()));
    } catch (Refusal e) {
      warning.accept("The environment %s is left out: %s".formatted(image.name(), e.getMessage()));
      return Optional.empty();
    }
  }
}
