package dev.diorama.editor.workspace.script;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

@Doc(
    "Writes a terrain's heights as an image. An EXR holds them in metres. A 16-bit PNG spans them from black to white. Answers with the height of its `black`, and with `height`, by which its white is above that.")
public record ExportHeightmap(
    @Doc(required = true) @Ref int node,
    Path path,
    @Doc("Whether it leaves out the cuts and fills of roads and lakes.") boolean sculpted)
    implements Output {
  @Override
  public JsonObject write(State state, ScriptHost host, Consumer<String> warn) {
    host.exporter().refuseToReplaceInput(state.document(), path);
    return write(state.document());
  }

  public JsonObject write(Document document) {
    String name = FileNames.name(path).toLowerCase(Locale.ROOT);
    if (!name.endsWith(".png") && !name.endsWith(".exr")) {
      throw new Refusal("%s: a heightmap's name must end in .png or .exr.".formatted(path));
    }
    Ground ground = Ground.of(World.of(document), node, new EditContext());
    Heightmap image = (sculpted ? ground.sculpted() : ground).image();
    float[] heights = image.heights();
    boolean isPng = name.endsWith(".png");
    DoubleSummaryStatistics range =
        IntStream.range(0, heights.length).mapToDouble(i -> heights[i]).summaryStatistics();
    double black = isPng ? range.getMin() : 0;
    double height = isPng && range.getMax() > black ? range.getMax() - black : 1;
    for (int i = 0; i < heights.length; i++) {
      heights[i] = (float) ((heights[i] - black) / height);
    }
    AtomicFile.write(
        path,
        image.encode(isPng ? Heightmap.HeightFormat.PNG : Heightmap.HeightFormat.EXR)::writeTo);
    return JsonObject.EMPTY.with("black", Json.of(black)).with("height", Json.of(height));
  }
}
