package dev.diorama.assets.usd;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.interchange.PoseBaker;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * Writes nodes as nested transforms. USD's readers recurse, and its paths grow with depth, so nodes
 * below {@link #MAX_DEPTH} become siblings there, each in its own place.
 */
final class UsdHierarchy {
  static final int MAX_DEPTH = 64;

  private record OpenPrim(int node, UniqueNames children) {}

  private final VisibleScene scene;
  private final Nodes nodes;
  private final PoseBaker poses;
  private final Prototypes prototypes;
  private final UsdMaterials materials;
  private final TextWriter out;
  private final Deque<OpenPrim> branch = new ArrayDeque<>();
  private final Vector3d column = new Vector3d();

  /** The nodes whose children are written beside them. */
  private final BitSet flattened = new BitSet();

  UsdHierarchy(VisibleScene scene, Prototypes prototypes, UsdMaterials materials, TextWriter out) {
    this.scene = scene;
    this.nodes = scene.model().nodes();
    this.poses = new PoseBaker(scene);
    this.prototypes = prototypes;
    this.materials = materials;
    this.out = out;
  }

  /** Writes the scene into the prim that is open. {@code siblings} has the names taken there. */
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
    List<Prototypes.PrimitiveReference> slots = prototypes.references(poses.primitives(node));
    PoseBaker.SkinTransform skin = poses.skinTransform(node);
    int camera = nodes.link(node, "camera");
    boolean nests = !nodes.children(node).isEmpty() && branch.size() < MAX_DEPTH;
    String name = nodes.name(node);
    String identifier = branch.getFirst().children().take(UsdSyntax.identifier(name, "node"));
    UniqueNames children = new UniqueNames();
    // An instance can have no children of its own.
    if (slots.size() == 1 && !nests && skin == null && camera < 0) {
      openInstance(identifier, name, slots.getFirst());
    } else {
      UsdSyntax.open(out, "def Xform", identifier, name);
      for (Prototypes.PrimitiveReference slot : slots) {
        openInstance(children.take("slot"), "", slot);
        if (skin != null) {
          transform(Objects.requireNonNullElse(skin.local(), skin.world()), skin.local() == null);
        }
        out.line("}");
      }
      if (camera >= 0) {
        UsdCamera.write(out, children.take("camera"), scene.model().field(Kind.CAMERA, camera));
      }
    }
    transform(place, false);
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

  /** An absolute transform ignores those of the prims above it. */
  private void transform(Matrix4x3dc matrix, boolean absolute) {
    out.text("matrix4d xformOp:transform = (");
    for (int i = 0; i < 4; i++) {
      matrix.getColumn(i, column);
      out.text("(")
          .exact(column.x)
          .text(", ")
          .exact(column.y)
          .text(", ")
          .exact(column.z)
          .text(i < 3 ? ", 0), " : ", 1))\n");
    }
    out.text("uniform token[] xformOpOrder = [")
        .text(absolute ? "\"!resetXformStack!\", " : "")
        .line("\"xformOp:transform\"]");
  }
}
