package dev.diorama.editor.cli;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.assets.web.TextureCodec;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.ExportOptions.Reader;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.export.PageOptions;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of an export. Each that is given takes the place of the preset's. */
final class ExportFlags {
  @Option(
      names = "--instancing",
      negatable = true,
      description = "GPU-instances the nodes that share a mesh, with EXT_mesh_gpu_instancing.")
  private @Nullable Boolean instancing;

  @Option(
      names = "--instance-groups",
      description = "The same, only in the groups that the project marks as instanced.")
  private boolean groups;

  @Option(
      names = "--compress",
      negatable = true,
      description = "For the web: quantises geometry, and compresses it with meshopt.")
  private @Nullable Boolean compress;

  @Option(
      names = "--max-texture",
      paramLabel = "PIXELS",
      description = "For the web: scales larger textures down to this side; 0 leaves them.")
  private @Nullable Integer largestTexture;

  @Option(
      names = "--textures",
      paramLabel = "auto|keep|jpeg|ktx2",
      description = "For the web: the format of the textures.")
  private @Nullable TextureCodec codec;

  @Option(
      names = "--atlases",
      negatable = true,
      description = "For the web: packs the pictures of many instances of one mesh together.")
  private @Nullable Boolean atlases;

  @Option(names = "--title", paramLabel = "TEXT", description = "For a page: its title.")
  private @Nullable String title;

  @Option(
      names = "--first-camera",
      paramLabel = "NAME",
      description = "For a page: the camera that it opens at.")
  private @Nullable String camera;

  @Option(
      names = "--navigation",
      paramLabel = "auto|orbit|walk",
      description = "For a page: how a visitor moves.")
  private PageOptions.@Nullable Navigation navigation;

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec command;

  ExportOptions over(ExportOptions preset) {
    InstancingMode instancingMode = instancingMode(preset.instancing());
    require(
        preset.reader() == Reader.WEB
            || Stream.of(compress, largestTexture, codec, atlases).allMatch(Objects::isNull),
        "--compress, --max-texture, --textures and --atlases go with --preset web.");
    require(
        preset.reader() == Reader.WEB
            || Stream.of(title, camera, navigation).allMatch(Objects::isNull),
        "--title, --first-camera and --navigation go with a page, or with --preset web.");
    PageOptions page = preset.page();
    require(
        preset.reader() != Reader.GODOT || instancingMode == InstancingMode.NONE,
        "Godot does not import instancing.");
    require(largestTexture == null || largestTexture >= 0, "--max-texture must not be negative.");
    return new ExportOptions(
        preset.reader(),
        instancingMode,
        requireNonNullElse(compress, preset.compress()),
        requireNonNullElse(largestTexture, preset.largestTexture()),
        requireNonNullElse(codec, preset.textures()),
        requireNonNullElse(atlases, preset.atlases()),
        new PageOptions(
            requireNonNullElse(title, page.title()),
            requireNonNullElse(camera, page.camera()),
            requireNonNullElse(navigation, page.navigation())));
  }

  private InstancingMode instancingMode(InstancingMode otherwise) {
    if (groups) {
      return InstancingMode.GROUPS;
    }
    return instancing == null ? otherwise : instancing ? InstancingMode.ALL : InstancingMode.NONE;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }
}
