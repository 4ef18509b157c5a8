package dev.diorama.editor.cli;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Environment;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.edit.SetPanorama;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code render} may change of a scene's environment and variant, for one picture. */
final class LightOptions {
  @Option(
      names = "--environment",
      paramLabel = "FILE.hdr",
      description =
          "Lights the scene by this panorama, with no sun. Default: the project's, else a sky.")
  private @Nullable Path panorama;

  @Option(
      names = "--exposure",
      paramLabel = "STOPS",
      converter = RenderValues.Stops.class,
      description = "Each doubles the light. Default: the project's, else 0.")
  private @Nullable Double exposure;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "The material variant to show. Default: the project's, else none.")
  private @Nullable String variant;

  Document applyTo(Document document, Path file) {
    if (panorama == null && exposure == null && variant == null) {
      return document;
    }
    Draft draft = new Draft(document, Selection.EMPTY);
    if (panorama != null) {
      SetPanorama.of(panorama).apply(draft);
    }
    if (exposure != null) {
      JsonObject settings = Environment.settings(draft.settle());
      draft.setPreference(
          Environment.PREFERENCE, Environment.Dial.EXPOSURE.set(settings, exposure.floatValue()));
    }
    if (variant != null) {
      List<String> names = Variants.names(document.model());
      if (!names.contains(variant)) {
        String known = names.isEmpty() ? "none" : String.join(", ", names);
        throw new Refusal("it has no variant named %s. It has: %s.".formatted(variant, known))
            .in(file);
      }
      draft.setPreference(Variants.PREFERENCE, Json.of(variant));
    }
    return draft.build();
  }
}
