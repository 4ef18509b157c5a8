package dev.diorama.editor.cli;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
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
      converter = RenderConverters.Stops.class,
      description = "Each doubles the light. Default: the project's, else 0.")
  private @Nullable Double exposure;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "The material variant to show. Default: the project's, else none.")
  private @Nullable String variant;

  void applyTo(Workspace workspace, Path file) {
    if (panorama != null) {
      workspace.start(new ImportEnvironment(panorama), _ -> {});
    }
    if (exposure != null) {
      workspace
          .session()
          .apply(Environment.<Float>field("exposure").set(SetField.PROJECT, exposure.floatValue()));
    }
    if (variant != null) {
      try {
        workspace
            .session()
            .apply(FeatureRegistry.<String>field("variant").set(SetField.PROJECT, variant));
      } catch (Refusal e) {
        throw e.in(file);
      }
    }
  }
}
