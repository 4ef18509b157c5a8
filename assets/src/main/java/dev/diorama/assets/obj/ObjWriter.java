package dev.diorama.assets.obj;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.interchange.Losses;
import dev.diorama.assets.interchange.PoseBaker;
import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.joml.Matrix3d;
import org.joml.Matrix3x2f;
import org.joml.Matrix4x3dc;
import org.joml.Vector2f;
import org.joml.Vector3d;

/** Writes Wavefront OBJ: one object for each visible mesh of the default scene, in world space. */
public final class ObjWriter {
  /** What would end a name, begin a comment, or join its line to the next. */
  private static final Pattern SYNTAX = Pattern.compile("[\\p{Cc}\\p{Z}#\\\\]");

  /** A primitive, and where the file has the UVs and normals that its instances can share. */
  private static final class MeshPart {
    final Geometry geometry;
    final Primitive primitive;
    final Matrix3d normalMatrix = new Matrix3d();
    long firstUv;
    long firstNormal;

    MeshPart(Geometry geometry, Primitive primitive) {
      this.geometry = geometry;
      this.primitive = primitive;
    }
  }

  private final VisibleScene scene;
  private final PoseBaker poses;
  private final MaterialLibrary library;
  private final TextWriter out;
  private final Map<Shape, Geometry> geometries = new HashMap<>();
  private final IdentityHashMap<List<Primitive>, List<MeshPart>> meshes = new IdentityHashMap<>();
  private final Vector3d vector = new Vector3d();
  private final Matrix3d normalMatrix = new Matrix3d();

  // OBJ counts each of its three lists from one.
  private long nextPosition = 1;
  private long nextUv = 1;
  private long nextNormal = 1;

  private ObjWriter(VisibleScene scene, MaterialLibrary library, TextWriter out) {
    this.scene = scene;
    poses = new PoseBaker(scene);
    this.library = library;
    this.out = out;
  }

  /** Writes the file, with its material library and images beside it. */
  public static void write(Model model, Path file, Progress progress) {
    VisibleScene scene = new VisibleScene(model);
    SideFiles.write(
        file,
        sideFiles -> {
          MaterialLibrary library = new MaterialLibrary(scene);
          String libraryName =
              library.write(FileNames.stem(file), sideFiles, progress.part(0, 0.1));
          Consumer<TextWriter> content =
              text -> {
                text.line("# Diorama").line("mtllib " + libraryName);
                scene.walk(progress.part(0.1, 1), new ObjWriter(scene, library, text)::object);
              };
          return out -> TextWriter.write(out, content);
        });
  }

  /** What {@link #write} leaves out. */
  public static List<String> losses(Model model) {
    VisibleScene scene = new VisibleScene(model);
    Nodes nodes = model.nodes();
    return new Losses(scene)
        .count(model.size(Kind.CAMERA), "camera")
        .when(
            model.roots().stream().anyMatch(n -> nodes.mesh(n) < 0 || !nodes.children(n).isEmpty()),
            "the hierarchy")
        .attributesOtherThan((primitive, name) ->
            Set.of(Shape.POSITION, "NORMAL", "COLOR_0", uvAttribute(scene, primitive))
                .contains(name))
        .whenAnyPrimitive(
            p -> p.shape().hasVertexAlpha() && scene.material(p).usesAlpha(), "vertex alpha")
        .mapsOtherThan(MtlMaterial.CHANNELS)
        .whenAnyMaterial(
            m ->
                m.maps().values().stream()
                    .anyMatch(map -> MtlMaterial.uvOptions(scene, m, map).isEmpty()),
            "maps with UVs of their own")
        .whenAnyMaterial(m -> m.layers().sheen().max() > 0, "the colour and roughness of sheen")
        .whenAnyMaterial(Material::doubleSided, "double-sidedness")
        .whenAnyMap(map -> !isPlain(map.sampler()), "texture filtering and wrapping")
        .phrases();
  }

  private static String uvAttribute(VisibleScene scene, Primitive primitive) {
    return "TEXCOORD_"
        + MtlMaterial.leadingMap(scene, scene.material(primitive)).map(TextureRef::uvSet).orElse(0);
  }

  private static boolean isPlain(Sampler sampler) {
    return sampler.magnify() == Sampler.Filter.LINEAR
        && sampler.wrapU() == Sampler.Wrap.REPEAT
        && sampler.wrapV() == Sampler.Wrap.REPEAT;
  }

  /** A name as one word, since OBJ cannot quote. */
  static String word(String name) {
    return SYNTAX.matcher(name).replaceAll("_");
  }

  private void object(int node, Matrix4x3dc nodeWorld) {
    Nodes nodes = scene.model().nodes();
    List<MeshPart> parts = meshes.computeIfAbsent(poses.primitives(node), this::parts);
    if (parts.isEmpty()) {
      return;
    }
    PoseBaker.SkinTransform skin = poses.skinTransform(node);
    Matrix4x3dc world = skin == null ? nodeWorld : skin.world();
    String name = nodes.name(node);
    out.text("o ").line(name.isEmpty() ? "node_" + node : word(name));
    // Cofactors turn normals as the inverse transpose does, and also where a scale is zero.
    double side = world.determinant() < 0 ? -1 : 1;
    world.cofactor3x3(normalMatrix).scale(side);
    for (MeshPart part : parts) {
      positions(part.geometry, world);
      if (part.firstUv == 0) {
        uvs(part);
      }
      if (part.firstNormal == 0 || !part.normalMatrix.equals(normalMatrix)) {
        normals(part);
      }
      out.text("usemtl ").line(library.name(part.primitive.material()));
      elements(part, side < 0);
      nextPosition += part.geometry.vertexCount();
    }
  }

  private List<MeshPart> parts(List<Primitive> mesh) {
    return mesh.stream()
        .map(each -> new MeshPart(geometries.computeIfAbsent(each.shape(), Shape::decode), each))
        .toList();
  }

  private void positions(Geometry geometry, Matrix4x3dc world) {
    float[] xyz = geometry.positions();
    float[] colors = geometry.colors();
    for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
      world.transformPosition(
          vector.set(xyz[3 * vertex], xyz[3 * vertex + 1], xyz[3 * vertex + 2]));
      out.text("v ")
          .coordinate(vector.x)
          .text(" ")
          .coordinate(vector.y)
          .text(" ")
          .coordinate(vector.z);
      for (int part = 0; colors != null && part < 3; part++) {
        out.text(" ").number(Rgba.toSrgb(colors[4 * vertex + part]));
      }
      out.text("\n");
    }
  }

  private void uvs(MeshPart part) {
    Optional<TextureRef> lead = MtlMaterial.leadingMap(scene, scene.material(part.primitive));
    float[] uvs = part.primitive.shape().attribute(uvAttribute(scene, part.primitive), 2);
    if (uvs == null) {
      return;
    }
    Matrix3x2f transform = lead.map(TextureRef::transform).orElse(UvTransform.IDENTITY).matrix();
    Vector2f uv = new Vector2f();
    for (int at = 0; at < uvs.length; at += 2) {
      transform.transformPosition(uv.set(uvs[at], uvs[at + 1]));
      out.text("vt ").numbers(" ", uv.x, 1 - uv.y).text("\n");
    }
    part.firstUv = nextUv;
    nextUv += part.geometry.vertexCount();
  }

  private void normals(MeshPart part) {
    float[] normals = part.geometry.normals();
    if (normals == null) {
      return;
    }
    for (int at = 0; at < normals.length; at += 3) {
      normalMatrix.transform(vector.set(normals[at], normals[at + 1], normals[at + 2])).normalize();
      out.text("vn ")
          .sixPlaces(vector.x)
          .text(" ")
          .sixPlaces(vector.y)
          .text(" ")
          .sixPlaces(vector.z)
          .text("\n");
    }
    part.normalMatrix.set(normalMatrix);
    part.firstNormal = nextNormal;
    nextNormal += part.geometry.vertexCount();
  }

  private void elements(MeshPart part, boolean mirrored) {
    Topology topology = part.geometry.topology();
    boolean faces = topology == Topology.TRIANGLES;
    int corners = topology.corners();
    int[] indices = part.geometry.indices();
    for (int first = 0; first < indices.length; first += corners) {
      out.text(faces ? "f" : topology == Topology.LINES ? "l" : "p");
      for (int corner = 0; corner < corners; corner++) {
        int vertex = indices[first + (mirrored ? corners - 1 - corner : corner)];
        out.text(" ").integer(nextPosition + vertex);
        if (faces && part.firstUv > 0) {
          out.text("/").integer(part.firstUv + vertex);
        }
        if (faces && part.firstNormal > 0) {
          out.text(part.firstUv > 0 ? "/" : "//").integer(part.firstNormal + vertex);
        }
      }
      out.text("\n");
    }
  }
}
