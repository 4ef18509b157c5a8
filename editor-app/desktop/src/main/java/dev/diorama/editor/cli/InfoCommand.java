package dev.diorama.editor.cli;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.workspace.Messages;
import dev.diorama.editor.workspace.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "info", description = "Says what a file holds.")
@SuppressWarnings("NullAway.Init")
final class InfoCommand implements Runnable {
  @Parameters(paramLabel = "IN", description = Inputs.DESCRIPTION)
  private Path file;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    Workspace workspace = inputs.open(List.of(file));
    // A project is described by what it would export, so that the two can be compared.
    Model model = FlatScene.of(workspace.project().document()).model();
    List<String> warnings = new ArrayList<>(workspace.project().warnings());
    model
        .table(Kind.IMAGE)
        .ids()
        .mapToObj(model::image)
        .forEach(image -> checkHeader(image, workspace.frontend().messages(), warnings));
    World world = World.of(Document.of(model));
    Map<String, Long> counts = counts(model, world);
    Bounds found = world.bounds();
    Bounds bounds = found.isEmpty() ? new Bounds(0, 0, 0, 0, 0, 0) : found;

    PrintWriter out = command.commandLine().getOut();
    if (json) {
      JsonObject box =
          JsonObject.EMPTY
              .with("min", Json.array(Decimals.round(bounds.min())))
              .with("max", Json.array(Decimals.round(bounds.max())));
      out.println(
          JsonObject.of(
                  List.copyOf(counts.keySet()),
                  counts.values().stream().map(n -> Json.of((long) n)).toList())
              .with("bounds", box)
              .with("warnings", Json.array(warnings.stream().map(Json::of))));
    } else {
      counts.forEach((name, count) -> out.printf(Locale.ROOT, "%-10s %,d%n", name, count));
      out.printf(
          Locale.ROOT,
          "%-10s (%.3f, %.3f, %.3f) to (%.3f, %.3f, %.3f)%n",
          "bounds",
          bounds.minX(),
          bounds.minY(),
          bounds.minZ(),
          bounds.maxX(),
          bounds.maxY(),
          bounds.maxZ());
    }
  }

  /** Opening warns of missing images, but does not read those that are there. */
  private void checkHeader(Image image, Messages messages, List<String> warnings) {
    try {
      Optional.ofNullable(image.bytes()).ifPresent(Images::size);
    } catch (Refusal e) {
      warnings.add(e.in(image.description()).in(file).getMessage());
      messages.warn(warnings.getLast());
    }
  }

  private static Map<String, Long> counts(Model model, World world) {
    long[] placed = new long[model.size(Kind.MESH)];
    IntStream.range(0, model.nodes().size())
        .filter(world::isShown)
        .map(model.nodes()::mesh)
        .filter(mesh -> mesh >= 0)
        .forEach(mesh -> placed[mesh]++);
    long instances = 0;
    long triangles = 0;
    for (int mesh = 0; mesh < placed.length; mesh++) {
      instances += placed[mesh];
      triangles +=
          placed[mesh] * model.mesh(mesh).stream().mapToLong(p -> p.shape().triangleCount()).sum();
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("nodes", (long) model.nodes().size());
    counts.put("instances", instances);
    counts.put("meshes", (long) model.size(Kind.MESH));
    counts.put("materials", (long) model.size(Kind.MATERIAL));
    counts.put("textures", (long) model.size(Kind.IMAGE));
    counts.put("triangles", triangles);
    return counts;
  }
}
