package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ParallelBlocks;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.CarriedReferences;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import dev.diorama.assets.volume.Volume;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a {@code .gltf} or {@code .glb} file whole, or refuses it. */
public final class GltfReader {
  private final Path file;
  private ModelEditor model = Model.EMPTY.edit();
  private final List<String> warnings = new ArrayList<>();

  private GltfReader(Path file) {
    this.file = file;
  }

  public static GltfFile read(Path file, ReadAccess access, Progress progress) {
    ExternalResources resources = new ExternalResources(file, access, Volume.disk(access.loader()));
    return read(resources.content(), resources, progress);
  }

  /** Reads these bytes, which are the model's file or were made from it. */
  public static GltfFile read(Blob bytes, ExternalResources resources, Progress progress) {
    return Refusal.withContext(
        resources.model(),
        () -> new GltfReader(resources.model()).read(Glb.split(bytes), resources, progress));
  }

  private GltfFile read(Glb glb, ExternalResources resources, Progress progress) {
    JsonCursor root = JsonCursor.of("", parse(glb.json(), progress.part(0, 0.9)));
    checkVersion(root.get("asset"));
    Extensions.checkRequired(root, this::warn);

    DecompressionBudget budget = new DecompressionBudget();
    BufferViews.read(root, glb.binary(), resources, budget, model);
    FileEntriesReader images = new FileEntriesReader(resources, this::warn);
    images.read(root, model);
    for (Kind kind : Kind.TABLES) {
      if (kind != Kind.VIEW && !Kind.FILES.contains(kind)) {
        kind.in(root).elements().forEach(entry -> model.add(kind, entry.object()));
      }
    }
    model.setDefaultScene(root.get("scene").natural(-1));
    model.setRoot(RootLists.remove(root));

    ModelCheck.references(model.build());
    CarriedReferences.removeDangling(model, this::warn);
    repairScenes();
    NodeLods.makeRelative(model, _ -> true);
    Meshopt.repairBounds(root, model);
    Draco.decode(model, budget);
    GpuInstancingReader.expand(model, budget);
    Model result = model.build();
    ModelCheck.content(result);
    progress.reached(1);
    return new GltfFile(
        result, List.copyOf(warnings), Map.copyOf(images.imagePaths()), resources.sources());
  }

  /** Streams the nodes and scenes into the model, and returns the root's other members. */
  private JsonObject parse(Blob json, Progress progress) {
    if (json.size() > 2 * NodeSlices.SLICE_BYTES && ParallelBlocks.isParallel()) {
      try {
        return parse(json, true, progress);
      } catch (Refusal _) {
        // Only a parser that has seen the whole text can name the place of a fault.
        model = Model.EMPTY.edit();
      }
    }
    return parse(json, false, progress);
  }

  private JsonObject parse(Blob json, boolean inSlices, Progress progress) {
    ByteBuffer text = json.buffer();
    Runnable report = () -> progress.reached(text.position() / (double) text.limit());
    return JsonText.parse(
        Blob.stream(text),
        JsonText.Nesting.GLTF,
        parser -> stream(parser, inSlices ? new NodeSlices(json, text) : null, report));
  }

  private JsonObject stream(JsonParser parser, @Nullable NodeSlices slices, Runnable report) {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new Refusal("it is not a glTF file.");
    }
    NodesReader nodes =
        new NodesReader(parser, model, slices == null ? this::warn : NodeSlices.REFUSE);
    List<String> keys = new ArrayList<>();
    List<Json> values = new ArrayList<>();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (key) {
        case "nodes" -> {
          if (slices != null && parser.currentToken() == JsonToken.START_ARRAY) {
            slices.read(parser, model.nodes(), report);
          }
          nodes.readNodes(report);
        }
        case "scenes" -> nodes.readScenes();
        default -> {
          keys.add(key);
          values.add(JsonText.read(parser));
        }
      }
    }
    return JsonObject.of(keys, values);
  }

  private static void checkVersion(JsonCursor asset) {
    if (!asset.exists()) {
      throw new Refusal("it is JSON, but not glTF: it has no \"asset\".");
    }
    JsonCursor version = asset.get("version");
    if (!version.text().matches("2(\\.\\d+)*")) {
      throw version.refusal("and only glTF 2 can be read");
    }
    JsonCursor minVersion = asset.get("minVersion");
    if (!minVersion.text("2.0").equals("2.0")) {
      throw minVersion.refusal("and Diorama reads glTF 2.0");
    }
  }

  /** Some exporters list a scene's every node as a root, children too, or list one twice. */
  private void repairScenes() {
    Nodes nodes = model.nodes().build();
    for (int index = 0; index < model.scenes().size(); index++) {
      Scene scene = model.scenes().get(index);
      int[] sorted = scene.roots().stream().sorted().toArray();
      boolean valid = true;
      for (int i = 0; i < sorted.length; i++) {
        valid &= nodes.parent(sorted[i]) < 0 && (i == 0 || sorted[i] != sorted[i - 1]);
      }
      if (!valid) {
        model.scenes().set(index, scene.withRoots(distinctRoots(nodes, scene.roots(), index)));
        warn(
            "scenes[%d] lists a node twice, or beside its parent; it is shown once."
                .formatted(index));
      }
    }
  }

  private static Ids distinctRoots(Nodes nodes, Ids listed, int scene) {
    Ids roots = Ids.of(listed.stream().filter(node -> nodes.parent(node) < 0).distinct());
    BitSet shown = new BitSet();
    nodes.descend(
        roots,
        node -> {
          shown.set(node);
          return true;
        });
    listed.forEach(node -> {
      if (!shown.get(node)) {
        throw new Refusal(
            "scenes[%d].nodes holds %d, whose parent is not in the scene.".formatted(scene, node));
      }
    });
    return roots;
  }

  private void warn(String warning) {
    warnings.add(file + ": " + warning);
  }
}
