package dev.diorama.editor.export;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.web.WebOptimizer;
import dev.diorama.editor.document.Preset;
import java.util.Optional;

/**
 * What an export does to a scene for the sake of its reader. Only glTF takes any but {@link
 * #PLAIN}.
 *
 * @param slimming counts only for the web
 */
public record ExportOptions(Reader reader, InstancingMode listing, WebOptimizer slimming) {
  /** Loses nothing. */
  public static final ExportOptions PLAIN =
      new ExportOptions(Reader.ANY, InstancingMode.NONE, WebOptimizer.WEB);

  public static final ExportOptions WEB =
      new ExportOptions(Reader.WEB, InstancingMode.ALL, WebOptimizer.WEB);
  public static final ExportOptions GODOT =
      new ExportOptions(Reader.GODOT, InstancingMode.NONE, WebOptimizer.WEB);

  /** Who the file is made for. */
  public enum Reader {
    ANY,
    WEB,
    GODOT
  }

  /** What the reader does not take is set back, so that options which do the same are equal. */
  public ExportOptions {
    listing = reader == Reader.GODOT ? InstancingMode.NONE : listing;
    slimming = reader == Reader.WEB ? slimming : WebOptimizer.WEB;
  }

  public static Optional<ExportOptions> builtIn(String name) {
    return switch (name) {
      case "web" -> Optional.of(WEB);
      case "godot" -> Optional.of(GODOT);
      default -> Optional.empty();
    };
  }

  public static ExportOptions of(Preset preset) {
    JsonCursor options = JsonCursor.of("options", preset.options());
    try {
      return new ExportOptions(
          options.get("reader").choice(Reader.ANY),
          options.get("instancing").choice(InstancingMode.NONE),
          new WebOptimizer(
              options.get("compress").isTrue(),
              options.get("largestTexture").natural(0),
              options.get("textures").choice(WebOptimizer.WEB.codec()),
              options.get("atlases").isTrue()));
    } catch (Refusal e) {
      throw e.in("The preset " + preset.name());
    }
  }

  /** As a {@link Preset} holds them. */
  public JsonObject json() {
    JsonObject json =
        JsonObject.EMPTY.with("reader", reader.name()).with("instancing", listing.name());
    return reader != Reader.WEB
        ? json
        : json.with("compress", Json.of(slimming.compressGeometry()))
            .with("largestTexture", slimming.largestTexture())
            .with("textures", slimming.codec().name())
            .with("atlases", Json.of(slimming.atlases()));
  }

  public ExportOptions with(InstancingMode other) {
    return new ExportOptions(reader, other, slimming);
  }
}
