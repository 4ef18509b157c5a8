package dev.diorama.assets.usd;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.joml.Matrix4x3d;

/**
 * Writes nodes as nested transforms. USD's readers recurse, and its paths grow with depth, so nodes
 * below {@link #MAX_DEPTH} become siblings there, each in its own place.
 */
final class UsdHierarchy {
  static final int MAX_DEPTH = 64;

  private record OpenPrim(int node, UniqueNames children) {}

  private final VisibleScene scene;
  private final Nodes nodes;
  private final Prototypes prototypes;
  private final UsdMaterials materials;
  private final TextWriter out;
  private final Deque<OpenPrim> branch = new ArrayDeque<>();

  /** The nodes whose children are written beside them. */
  private final BitSet flattened = new BitSet();

  UsdHierarchy(VisibleScene scene, Prototypes prototypes, UsdMaterials materials, TextWriter out) {
    this.scene = scene;
    this.nodes = scene.model().nodes();
    this.prototypes = prototypes;
    this.materials = materials;
    this.out = out;
  }

  /** Writes the scene into the prim that is open, beside those siblings. */
  void write(UniqueNames siblings, Progress progress) {
    branch.push(new OpenPrim(-1, siblings));
    scene.walk(progress, this::node);
    closeDownTo(-1);
  }

  static boolean isTooDeep(Model model) {
    Ids level = model.roots();
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      level = Ids.of(level.stream().flatMap(node -> model.nodes().children(node).stream()));
    }
    return !level.isEmpty();
  }

  /** {@code place} is relative to the prim that is open. */
  private void node(int node, Matrix4x3d place) {
    int parent = nodes.parent(node);
    if (parent < 0 || !flattened.get(parent)) {
      closeDownTo(parent);
    }
    List<Prototypes.PrimitiveReference> slots = prototypes.slots(nodes.mesh(node));
    boolean nests = !nodes.children(node).isEmpty() && branch.size() < MAX_DEPTH;
    String name = nodes.name(node);
    String identifier = branch.getFirst().children().take(UsdSyntax.identifier(name, "node"));
    UniqueNames children = new UniqueNames();
    // An instance can have no children of its own.
    if (slots.size() == 1 && !nests) {
      openInstance(identifier, name, slots.getFirst());
    } else {
      UsdSyntax.open(out, "def Xform", identifier, name);
      for (Prototypes.PrimitiveReference slot : slots) {
        openInstance(children.take("slot"), "", slot);
        out.line("}");
      }
    }
    transform(place);
    if (nests) {
      place.identity();
      branch.push(new OpenPrim(node, children));
    } else {
      flattened.set(node);
      out.line("}");
    }
  }

  private void openInstance(String identifier, String name, Prototypes.PrimitiveReference slot) {
    UsdSyntax.open(
        out,
        "def Xform",
        identifier,
        name,
        "prepend apiSchemas = [\"MaterialBindingAPI\"]",
        "instanceable = true",
        "prepend references = " + slot.reference());
    out.text("rel material:binding = <").text(materials.path(slot.material())).line(">");
  }

  private void closeDownTo(int node) {
    while (branch.getFirst().node() != node) {
      branch.pop();
      out.line("}");
    }
  }

  private void transform(Matrix4x3d m) {
    out.text("matrix4d xformOp:transform = ((").numbers(", ", m.m00(), m.m01(), m.m02());
    out.text(", 0), (").numbers(", ", m.m10(), m.m11(), m.m12());
    out.text(", 0), (").numbers(", ", m.m20(), m.m21(), m.m22());
    out.text(", 0), (").numbers(", ", m.m30(), m.m31(), m.m32()).line(", 1))");
    out.line("uniform token[] xformOpOrder = [\"xformOp:transform\"]");
  }
}
