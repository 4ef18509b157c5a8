package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.joml.Matrix3x2f;
import org.joml.Vector2f;

/**
 * Does without {@code KHR_mesh_quantization} and {@code KHR_texture_transform}: vertices become
 * floats, and the first UVs are made to lie as the material's maps do.
 */
final class PlainVertices {
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");
  private static final JsonPath TARGETS = new JsonPath("targets/*");
  private static final List<JsonPath> ATTRIBUTES =
      List.of(new JsonPath("attributes/*"), new JsonPath("targets/*/*"));
  private static final List<JsonPath> MAPS =
      References.TEXTURE_INFOS.stream().map(JsonPath::new).toList();
  private static final String UV = "TEXCOORD_";

  /** How a map lies. */
  private record Lie(int set, UvTransform transform) {
    static final Lie PLAIN = new Lie(0, UvTransform.IDENTITY);

    static Lie of(JsonCursor map) {
      int set =
          map.extension(UvTransform.EXTENSION)
              .get("texCoord")
              .natural(map.get("texCoord").natural(0));
      return new Lie(set, UvTransform.of(map));
    }
  }

  private record Mapped(int accessor, UvTransform transform) {}

  private final Model model;
  private final ModelEditor result;
  private final ShapeWriter writer;
  private final Map<Integer, Lie> lies = new HashMap<>();
  private final Map<Mapped, Integer> made = new HashMap<>();
  private final SortedSet<String> uneven = new TreeSet<>();

  private PlainVertices(Model model) {
    this.model = model;
    result = model.edit();
    writer = new ShapeWriter(result);
  }

  static Model of(Model model, Consumer<String> cautions) {
    PlainVertices plain = new PlainVertices(model);
    model.table(Kind.MATERIAL).ids().forEach(plain::material);
    for (int id : model.table(Kind.MESH).ids().toArray()) {
      JsonObject mesh = PRIMITIVES.rewrite(model.field(Kind.MESH, id), plain::primitive);
      plain.result.set(Kind.MESH, id, new Entry(mesh));
    }
    if (!plain.uneven.isEmpty()) {
      cautions.accept(
          "Godot tiles all of a material's maps alike, so they will all lie as the colour does in: %s."
              .formatted(
                  String.join(", ", plain.uneven.stream().limit(5).toList())
                      + (plain.uneven.size() > 5 ? " and more" : "")));
    }
    return plain.result.build();
  }

  private void material(int id) {
    List<Lie> found = new ArrayList<>();
    JsonObject json = model.field(Kind.MATERIAL, id).object();
    for (JsonPath maps : MAPS) {
      json = maps.rewrite(JsonCursor.of("", json), map -> untransformed(map, found));
    }
    result.set(Kind.MATERIAL, id, new Entry(json));
    if (!found.isEmpty()) {
      lies.put(id, found.getFirst());
    }
    if (found.stream().distinct().count() > 1) {
      uneven.add(json.text("name").isEmpty() ? "material " + id : json.text("name"));
    }
  }

  /** Notes how the map lay, the colour's first. Baked shadow may keep UVs of its own. */
  private static Json untransformed(JsonCursor map, List<Lie> found) {
    Lie lie = Lie.of(map);
    JsonObject json = map.object().update("extensions", all -> all.without(UvTransform.EXTENSION));
    if (map.step().equals("occlusionTexture") && lie.equals(new Lie(1, UvTransform.IDENTITY))) {
      return json.with("texCoord", 1);
    }
    found.add(
        List.of("baseColorTexture", "diffuseTexture").contains(map.step().toString())
            ? 0
            : found.size(),
        lie);
    return json.without("texCoord");
  }

  private Json primitive(JsonCursor primitive) {
    Lie lie = lies.getOrDefault(primitive.get("material").natural(-1), Lie.PLAIN);
    JsonCursor uvs = primitive.get("attributes").get(UV + lie.set());
    JsonObject json = primitive.object();
    if (!lie.equals(Lie.PLAIN) && uvs.exists()) {
      int laid = floats(UV + 0, new Mapped(uvs.natural(), lie.transform()));
      json = json.update("attributes", all -> all.with(UV + 0, laid));
      json = TARGETS.rewrite(JsonCursor.of("", json), target -> morphing(target, lie));
    }
    for (JsonPath attributes : ATTRIBUTES) {
      json = attributes.rewrite(JsonCursor.of("", json), this::unquantised);
    }
    return json;
  }

  /** A morph target holds differences, which no offset changes. */
  private Json morphing(JsonCursor target, Lie lie) {
    JsonCursor steps = target.get(UV + lie.set());
    UvTransform own = lie.transform();
    UvTransform linear = new UvTransform(0, 0, own.rotation(), own.scaleU(), own.scaleV());
    return steps.exists()
        ? target.object().with(UV + 0, floats(UV + 0, new Mapped(steps.natural(), linear)))
        : target.object();
  }

  private Json unquantised(JsonCursor attribute) {
    String name = attribute.step().toString();
    int id = attribute.natural();
    boolean quantised =
        (List.of("POSITION", "NORMAL", "TANGENT").contains(name) || name.startsWith(UV))
            && model.table(Kind.ACCESSOR).has(id)
            && model.accessor(id).component() != ComponentType.FLOAT;
    return Json.of(quantised ? floats(name, new Mapped(id, UvTransform.IDENTITY)) : id);
  }

  private int floats(String name, Mapped wanted) {
    return made.computeIfAbsent(
        wanted,
        _ -> {
          Accessor source = model.accessor(wanted.accessor());
          float[] numbers = source.floats();
          if (source.element() == ElementType.VEC2) {
            transform(numbers, wanted.transform().matrix());
          } else if (name.equals("NORMAL") || name.equals("TANGENT")) {
            normalise(numbers, source.element().width());
          }
          return writer.attribute(name, AccessorFactory.floats(source.element(), numbers));
        });
  }

  private static void transform(float[] uvs, Matrix3x2f matrix) {
    Vector2f uv = new Vector2f();
    for (int at = 0; at < uvs.length; at += 2) {
      matrix.transformPosition(uv.set(uvs[at], uvs[at + 1]));
      uvs[at] = uv.x;
      uvs[at + 1] = uv.y;
    }
  }

  /** As floats, directions must be of unit length more nearly than as bytes. */
  private static void normalise(float[] directions, int width) {
    for (int at = 0; at < directions.length; at += width) {
      float length =
          org.joml.Vector3f.length(directions[at], directions[at + 1], directions[at + 2]);
      for (int axis = 0; axis < 3 && length > 0; axis++) {
        directions[at + axis] /= length;
      }
    }
  }
}
