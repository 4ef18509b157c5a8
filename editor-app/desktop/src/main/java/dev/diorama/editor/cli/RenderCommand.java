package dev.diorama.editor.cli;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.LodMode;
import dev.diorama.editor.viewport.RenderPicture;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.ShadingMode;
import dev.diorama.editor.viewport.StillRenderer;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "render", description = "Draws a picture of a scene. It needs no display.")
@SuppressWarnings("NullAway.Init")
final class RenderCommand implements Runnable {
  enum Shadows {
    ON,
    OFF
  }

  @Parameters(paramLabel = "IN", description = Inputs.DESCRIPTION)
  private Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.png",
      required = true,
      description = "The picture to write.")
  private Path output;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      converter = RenderConverters.Size.class,
      description = "In pixels. Default: 1920x1080.")
  private Images.Size size = new Images.Size(1920, 1080);

  @Mixin private CameraOptions cameras;
  @Mixin private LightOptions light;

  @Option(
      names = "--shading",
      paramLabel = "lit|unlit",
      description =
          "Unlit shows base colours, with no light or tone mapping. Also wireframe, normals and uv_checker. Default: lit.")
  private ShadingMode shading = ShadingMode.LIT;

  @Option(
      names = "--background",
      paramLabel = "RRGGBB|transparent",
      converter = RenderConverters.Background.class,
      description = "Exactly this where nothing is drawn. Default: the environment.")
  private String background = "environment";

  @Option(
      names = "--samples",
      paramLabel = "1|4",
      converter = RenderConverters.Samples.class,
      description = "Multisampling. Default: 4.")
  private int samples = 4;

  @Option(
      names = "--shadows",
      paramLabel = "on|off",
      description = "The shadows of the sun and of lamps, and ambient occlusion. Default: on.")
  private Shadows shadows = Shadows.ON;

  @Option(
      names = "--detail",
      paramLabel = "full|viewport",
      description = "Every triangle, or the detail levels that the editor draws. Default: full.")
  private LodMode detail = LodMode.FULL;

  @Option(
      names = "--time",
      paramLabel = "SECONDS",
      converter = RenderConverters.Seconds.class,
      description = "That moment of the particles and of each model's clip, looping. Default: 0.")
  private double time;

  @Option(
      names = "--frames",
      paramLabel = "N",
      converter = RenderConverters.Frames.class,
      description = "Warms up, times N frames as the camera turns a little, and prints JSON.")
  private int frames;

  @Option(
      names = "--traced",
      description = "Path traces it, with light that bounces and the camera's depth of field.")
  private boolean traced;

  @Option(
      names = "--paths",
      paramLabel = "N",
      converter = RenderConverters.Paths.class,
      description =
          "With --traced, the paths for each pixel. Default: 96 on a GPU, and 16 in software.")
  private int paths;

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    cameras.check(command.commandLine());
    if (!FileNames.suffix(output).equals("png")) {
      throw new ParameterException(command.commandLine(), output + " does not end in .png");
    }
    boolean isTraced = traced || shading == ShadingMode.TRACED;
    if (isTraced && frames > 0) {
      throw new ParameterException(command.commandLine(), "--frames does not go with --traced");
    }
    if (paths > 0 && !isTraced) {
      throw new ParameterException(command.commandLine(), "--paths needs --traced");
    }
    Workspace workspace = inputs.open(List.of(file));
    light.applyTo(workspace, file);
    Document document = workspace.project().document();
    ProgressPrinter progress = new ProgressPrinter(command.commandLine().getErr(), "tracing");
    RenderPicture picture =
        new RenderPicture(
            output,
            size.width(),
            size.height(),
            cameras.node(document, file),
            cameras.eye(),
            cameras.target(),
            cameras.fieldOfView(),
            shading,
            background,
            samples > 1,
            shadows == Shadows.ON,
            detail,
            time,
            traced,
            paths);
    picture.write(
        document,
        workspace.exports().exporter(),
        warning -> workspace.frontend().messages().warn(file + ": " + warning),
        frames == 0 ? picture.once(done -> progress.show((int) (100 * done))) : this::measure);
  }

  private Pixels measure(
      StillRenderer renderer, DoubleFunction<World> moments, RenderSettings settings) {
    FrameTimes times = FrameTimes.measure(renderer, moments, settings, frames);
    command.commandLine().getOut().println(times.report());
    return times.last().pixels();
  }
}
