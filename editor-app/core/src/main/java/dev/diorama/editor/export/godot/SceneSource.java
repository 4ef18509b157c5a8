package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Numbering;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.Terrain;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A flattened scene, with what only its document knows: which nodes the user has named, which are
 * prefabs, and which stand for scenes of the user's own. All nodes here are the flattened model's.
 */
final class SceneSource {
  /** As Diorama and Blender number copies. */
  private static final Pattern SERIAL = Pattern.compile(".*(_\\d{4,}|\\.\\d{3})");

  /** Nobody has typed so many names that differ only in their numbers. */
  private static final int MIN_NUMBERED = 100;

  /** From this many copies, a prefab that is only meshes goes into MultiMeshes, and is no scene. */
  private static final int MIN_MULTIMESH_PREFABS = 100;

  private static final Pattern USER_SCENE =
      Pattern.compile("res://.+\\.(t?scn|glb|gltf|blend|fbx)");

  final Model model;
  final Document document;
  private final Nodes nodes;
  private final Numbering numbering;
  private final BitSet instanceable;
  private final BitSet linked = new BitSet();
  private final Map<String, Integer> stems = new HashMap<>();
  private final Map<Integer, Integer> prefabCopies = new HashMap<>();

  SceneSource(Document document, FlatScene scene) {
    this.document = document;
    model = ImportedParts.withCommonRoots(scene.model());
    nodes = model.nodes();
    numbering = scene.numbering();
    instanceable = InstancingMode.ALL.nodes(document, scene);
    for (int node = 0; node < nodes.size(); node++) {
      stems.merge(stem(nodes.name(node)), 1, Integer::sum);
      if (prefab(node) >= 0) {
        prefabCopies.merge(prefab(node), 1, Integer::sum);
      }
      nodes
          .rest(node)
          .object(ExtrasValue.EXTRAS)
          .forEach((_, value) -> {
            if (NodeLinks.row(value) >= 0) {
              linked.set(NodeLinks.row(value));
            }
          });
    }
  }

  /** In the document; -1 for a node that the export has added. */
  int row(int node) {
    int row = numbering.oldId(node);
    return row < document.nodes().size() ? row : -1;
  }

  int nodeOf(int row) {
    return numbering.newId(row);
  }

  /** The root of the placed model that a node is a part of; else the node. */
  int placedModel(int node) {
    int root = row(node) < 0 ? -1 : nodeOf(document.placements().get(row(node)));
    return root >= 0
            && document.isTemplate(document.originals().get(row(node)))
            && nodes.isWithin(node, root)
        ? root
        : node;
  }

  /** Whether it came with a model or a prefab that lies around it. */
  boolean isPart(int node) {
    return row(node) >= 0 && document.whole(row(node)) != row(node);
  }

  /** The library's prefab that the node is the root of a copy of, or -1. */
  int prefab(int node) {
    int placed = row(node) < 0 ? -1 : document.placedModel(row(node));
    return placed >= 0 && document.library().require(placed).isPrefab() ? placed : -1;
  }

  /** The node's name, or its mesh's if it has none. */
  String nameOf(int node) {
    return !nodes.name(node).isEmpty() || nodes.mesh(node) < 0
        ? nodes.name(node)
        : model.table(Kind.MESH).get(nodes.mesh(node)).name();
  }

  /** What to call a file that the node's copies share. */
  String modelName(int node) {
    return placedModelName(node).orElse(nodes.name(node).isEmpty() ? "model" : nodes.name(node));
  }

  /**
   * What the library calls the model that a mesh came with, and then the part's name if the model
   * has several.
   */
  Optional<String> libraryName(int node) {
    int root = placedModel(node);
    int parent = nodes.parent(node);
    boolean isOneOfSeveral =
        root != node && (nodes.children(parent).size() > 1 || nodes.mesh(parent) >= 0);
    return placedModelName(root).map(name -> isOneOfSeveral ? name + "_" + nameOf(node) : name);
  }

  private Optional<String> placedModelName(int root) {
    int template = row(root) < 0 ? -1 : document.originals().get(row(root));
    return template >= 0 && document.library().isModel(template)
        ? Optional.of(document.library().require(template).name())
        : Optional.empty();
  }

  /** The path of the user's scene that is instanced in its place; empty for none. */
  String userScene(int node) {
    return GodotNames.HINT_PROPERTY.in(nodes.rest(node)) instanceof Json.Text(String path)
            && USER_SCENE.matcher(path.strip()).matches()
        ? path.strip()
        : "";
  }

  /** Whether it only holds other nodes, and did not come with a model or a prefab. */
  boolean isGroup(int node) {
    return nodes.mesh(node) < 0
        && !nodes.children(node).isEmpty()
        && row(node) >= 0
        && document.template(row(node)) < 0;
  }

  boolean isRecipe(int node) {
    return isGroup(node) && Recipes.RESULTS.has(document, row(node));
  }

  boolean isTerrain(int node) {
    return row(node) >= 0 && Terrain.COMPONENT.has(document, row(node));
  }

  /** Whether a script or a scene may want to find it. The others can go into MultiMeshes. */
  boolean isSignificant(int node) {
    return !instanceable.get(node)
        || linked.get(node)
        || hasGivenName(node)
        || isTerrain(node)
        || !ExtrasValue.COLLISION.set(nodes.rest(node), null).isEmpty()
        || (prefab(node) >= 0 && !isMultiMeshPrefab(node));
  }

  private boolean isMultiMeshPrefab(int root) {
    if (prefabCopies.getOrDefault(prefab(root), 0) < MIN_MULTIMESH_PREFABS) {
      return false;
    }
    boolean[] plain = {true};
    nodes.descend(
        nodes.children(root),
        node -> {
          plain[0] &= !isSignificant(node);
          return plain[0];
        });
    return plain[0];
  }

  private boolean hasGivenName(int node) {
    String name = nodes.name(node);
    int template = row(node) < 0 ? -1 : document.template(row(node));
    if (name.isEmpty()
        || (template >= 0 && isPart(node) && name.equals(document.nodes().name(template)))) {
      return false;
    }
    if (row(node) >= 0 && Recipes.isAnonymous(document, row(node))) {
      return false;
    }
    return !SERIAL.matcher(name).matches() && stems.getOrDefault(stem(name), 0) < MIN_NUMBERED;
  }

  private static String stem(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(0, end);
  }
}
