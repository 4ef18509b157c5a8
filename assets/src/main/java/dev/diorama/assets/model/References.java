package dev.diorama.assets.model;

import static dev.diorama.assets.model.Kind.ACCESSOR;
import static dev.diorama.assets.model.Kind.CAMERA;
import static dev.diorama.assets.model.Kind.IMAGE;
import static dev.diorama.assets.model.Kind.LIGHT;
import static dev.diorama.assets.model.Kind.MATERIAL;
import static dev.diorama.assets.model.Kind.MESH;
import static dev.diorama.assets.model.Kind.NODE;
import static dev.diorama.assets.model.Kind.SAMPLER;
import static dev.diorama.assets.model.Kind.SKIN;
import static dev.diorama.assets.model.Kind.TEXTURE;
import static dev.diorama.assets.model.Kind.VARIANT;
import static dev.diorama.assets.model.Kind.VIEW;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.json.JsonText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where glTF's objects hold indices. Checking a file, merging two, and leaving things out of an
 * export are all done from this one list, so an extension that holds indices needs a line here and
 * nothing more. A node's mesh and children are in columns, and not listed.
 */
public final class References {
  /** A material's texture references, in the core and in any extension. */
  public static final List<String> TEXTURE_INFOS =
      List.of("*Texture", "pbrMetallicRoughness/*Texture", "extensions/*/*Texture");

  /** Gives the id that a reference should hold, or -1 to remove it with what depends on it. */
  @FunctionalInterface
  public interface Renumbering {
    int apply(Kind kind, int id);
  }

  /** The kind is null for a JSON pointer, which names its own. */
  private record Link(JsonPath path, @Nullable Kind kind) {}

  /**
   * Gives what stands in place of a reference: a number, a text such as a key, or null for nothing.
   */
  @FunctionalInterface
  public interface Rewriting {
    @Nullable Json apply(Kind kind, JsonCursor reference);
  }

  private static final Pattern POINTER =
      Pattern.compile("/([A-Za-z_/]+?)/(?:(\\d{1,9})|(\\p{XDigit}{16}))(/.*)");
  private static final Map<Kind, List<Link>> LINKS = new EnumMap<>(Kind.class);

  static {
    for (Kind kind : Kind.values()) {
      LINKS.put(kind, links(kind));
    }
  }

  private References() {}

  private static List<Link> links(Kind kind) {
    return switch (kind) {
      case VIEW, IMAGE, SAMPLER, VARIANT, CAMERA, LIGHT -> List.of();
      case ACCESSOR -> List.of(link("bufferView", VIEW), link("sparse/*/bufferView", VIEW));
      case TEXTURE ->
          List.of(
              link("source", IMAGE),
              link("sampler", SAMPLER),
              link("extensions/*_texture_*!/source", IMAGE));
      case MATERIAL -> TEXTURE_INFOS.stream().map(at -> link(at + "!/index", TEXTURE)).toList();
      case MESH ->
          List.of(
              link("primitives/*/attributes/*", ACCESSOR),
              link("primitives/*/indices", ACCESSOR),
              link("primitives/*/targets/*/*", ACCESSOR),
              link("primitives/*/material", MATERIAL),
              link("primitives/*/extensions/KHR_materials_variants/mappings/*/material", MATERIAL),
              link(
                  "primitives/*/extensions/KHR_materials_variants/mappings/*/variants/*", VARIANT));
      case NODE ->
          List.of(
              link("camera", CAMERA),
              link("skin", SKIN),
              link("extras/diorama/emitter/image", IMAGE),
              link("extras/diorama/collision/mesh", MESH),
              link("extensions/KHR_lights_punctual!/light", LIGHT));
      case SKIN ->
          List.of(
              link("inverseBindMatrices", ACCESSOR),
              link("skeleton", NODE),
              link("joints/*", NODE));
      case ANIMATION ->
          List.of(
              link("channels/*!/target/node", NODE),
              link("channels/*!/target/extensions/KHR_animation_pointer/pointer", null),
              link("samplers/*/input", ACCESSOR),
              link("samplers/*/output", ACCESSOR));
    };
  }

  private static Link link(String path, @Nullable Kind kind) {
    return new Link(new JsonPath(path), kind);
  }

  /** The object with its references renumbered; the very same object if none changes. */
  public static JsonObject renumber(Kind kind, JsonObject json, Renumbering renumbering) {
    return rewrite(
        kind,
        JsonCursor.of("", json),
        (target, at) -> {
          int id = renumbering.apply(target, at.natural());
          return id < 0 ? null : id == at.natural() ? at.value() : Json.of(id);
        });
  }

  public static void forEach(Kind kind, JsonObject json, ObjIntConsumer<Kind> action) {
    renumber(
        kind,
        json,
        (target, id) -> {
          action.accept(target, id);
          return id;
        });
  }

  /** The kinds that an object of this kind can refer to. */
  static Stream<Kind> targets(Kind kind) {
    return LINKS.getOrDefault(kind, List.of()).stream()
        .flatMap(link -> link.kind() == null ? Stream.of(Kind.values()) : Stream.of(link.kind()));
  }

  /** The ids of the {@code target}s that an object of this kind refers to, in the list's order. */
  public static Ids to(Kind target, Kind kind, JsonObject json) {
    IntList ids = new IntList();
    forEach(
        kind,
        json,
        (found, id) -> {
          if (found == target) {
            ids.add(id);
          }
        });
    return ids.toIds();
  }

  /** Refuses a reference to anything that the model does not have. */
  public static void check(Kind kind, JsonCursor object, Model model) {
    rewrite(
        kind,
        object,
        (target, id) -> {
          int index = id.index(model.size(target), target.plural());
          // Only an image can be unloaded from under those that use it.
          if (target != NODE && target != IMAGE && !model.table(target).has(index)) {
            throw id.refusal("which is not there");
          }
          return id.value();
        });
  }

  /** The object with its references rewritten; the very same object if each is given back. */
  public static JsonObject rewrite(Kind kind, JsonCursor object, Rewriting rewriting) {
    JsonObject json = object.object();
    for (Link link : LINKS.getOrDefault(kind, List.of())) {
      Kind target = link.kind();
      json =
          link.path()
              .rewrite(
                  new JsonCursor(object.parent(), object.step(), json),
                  at -> target == null ? pointer(at, rewriting) : rewriting.apply(target, at));
    }
    return json;
  }

  private static @Nullable Json pointer(JsonCursor at, Rewriting rewriting) {
    Matcher parts = POINTER.matcher(at.text());
    if (parts.matches()) {
      for (Kind kind : Kind.values()) {
        if (kind.path().equals(parts.group(1))) {
          Json old =
              parts.group(2) == null ? Json.of(parts.group(3)) : new Json.Numeral(parts.group(2));
          Json now = rewriting.apply(kind, new JsonCursor(at.parent(), at.step(), old));
          if (now == null || now.equals(old)) {
            return now == null ? null : at.value();
          }
          String step = now instanceof Json.Text(String key) ? key : JsonText.write(now);
          return Json.of("/" + kind.path() + "/" + step + parts.group(4));
        }
      }
    }
    return at.value();
  }
}
