package dev.diorama.assets.model;

import static dev.diorama.assets.model.Kind.*;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.EntryPointer;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where glTF's objects hold indices. Checking a file, merging two, and leaving things out of an
 * export are all done from this one list, so an extension that holds indices needs a line here or
 * in {@link ExtensionReferences}. A node's mesh and children are in columns, and not listed.
 */
public final class References {
  /** A material's texture references, in the core and in any extension. */
  public static final List<String> TEXTURE_INFOS =
      List.of("*Texture", "pbrMetallicRoughness/*Texture", "extensions/*/*Texture");

  /**
   * Where a root object lists those of the files that were joined into it, and differed from it.
   */
  public static final String JOINED_ROOTS = "asset/extras/diorama/joined";

  /** The member by which a property names another node. */
  public static final String LINKED_NODE = "dioramaNode";

  /** Gives the id that a reference should hold, or -1 to remove it with what depends on it. */
  @FunctionalInterface
  public interface Renumbering {
    int apply(Kind kind, int id);

    default Rewriting asRewriting() {
      return (target, at) -> {
        int id = apply(target, at.natural());
        return id < 0 ? null : id == at.natural() ? at.value() : Json.of(id);
      };
    }
  }

  /**
   * Gives what stands in place of a reference: a number, a text such as a key, or null for nothing.
   */
  @FunctionalInterface
  public interface Rewriting {
    @Nullable Json apply(Kind kind, JsonCursor reference);
  }

  /**
   * @param target null for a JSON pointer, which names its own
   * @param carried whether it is in an extension that Diorama does not read. There, a value that
   *     cannot be an index, such as -1, is passed over.
   */
  record IndexLink(JsonPath path, @Nullable Kind target, boolean carried) {}

  /**
   * One holder's links. Most of them lie under one of its own extensions, and are looked up by that
   * name.
   */
  private record Links(List<IndexLink> always, Map<String, List<IndexLink>> byExtension) {
    Stream<IndexLink> all() {
      return Stream.concat(always.stream(), byExtension.values().stream().flatMap(List::stream));
    }
  }

  private static final Rewriting UNCHANGED = (_, reference) -> reference.value();
  private static final Links NO_LINKS = new Links(List.of(), Map.of());

  /** By {@link Kind} or {@link ReferenceHolder}. */
  private static final Map<Object, Links> LINKS = new HashMap<>();

  private static final Map<String, Kind> KINDS_BY_PATH = new HashMap<>();
  private static final Set<String> EXTENSIONS = new HashSet<>();

  static {
    for (Kind kind : Kind.values()) {
      LINKS.put(kind, new Links(new ArrayList<>(coreLinks(kind)), new HashMap<>()));
      KINDS_BY_PATH.put(kind.path(), kind);
      EXTENSIONS.add(kind.extension());
    }
    for (ExtensionReferences.LinkGroup group : ExtensionReferences.all()) {
      Links links =
          LINKS.computeIfAbsent(group.holder, _ -> new Links(new ArrayList<>(), new HashMap<>()));
      (group.isOnHolder
              ? links.byExtension().computeIfAbsent(group.extension, _ -> new ArrayList<>())
              : links.always())
          .addAll(group.links);
      EXTENSIONS.add(group.extension);
    }
    EXTENSIONS.remove("");
  }

  private References() {}

  private static List<IndexLink> coreLinks(Kind kind) {
    return switch (kind) {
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
              link("extras/diorama/collision/model", NODE),
              link("extras/*!/" + LINKED_NODE, NODE),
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
      default -> List.of();
    };
  }

  private static IndexLink link(String path, @Nullable Kind target) {
    return new IndexLink(new JsonPath(path), target, false);
  }

  /** Whether this is one of the extensions in {@link ExtensionReferences}. */
  public static boolean isCarried(String extension) {
    return EXTENSIONS.contains(extension);
  }

  /** The object with its references renumbered; the very same object if none changes. */
  public static JsonObject renumber(Kind kind, JsonObject json, Renumbering renumbering) {
    return rewrite(kind, JsonCursor.of("", json), renumbering.asRewriting());
  }

  /**
   * An animation's channel, which has at most one reference, with that renumbered. It must not be
   * removed.
   */
  public static JsonObject renumberChannel(JsonObject channel, Renumbering renumbering) {
    JsonObject alone =
        renumber(
            ANIMATION,
            JsonObject.EMPTY.with("channels", new Json.Array(List.of(channel))),
            renumbering);
    return JsonCursor.of("", alone).get("channels").elements().getFirst().object();
  }

  public static void forEach(Kind kind, JsonObject json, ObjIntConsumer<Kind> action) {
    renumber(kind, json, visiting(action));
  }

  /** A renumbering that only looks. */
  public static Renumbering visiting(ObjIntConsumer<Kind> action) {
    return (target, id) -> {
      action.accept(target, id);
      return id;
    };
  }

  /** The kinds that an object of this kind can refer to. */
  static Stream<Kind> targets(Kind kind) {
    return LINKS
        .getOrDefault(kind, NO_LINKS)
        .all()
        .flatMap(
            link -> link.target() == null ? Stream.of(Kind.values()) : Stream.of(link.target()));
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

  /**
   * Refuses a reference to anything that the model does not have. Those in carried extensions are
   * not checked: see {@link CarriedReferences#removeDangling}.
   */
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
        },
        UNCHANGED);
  }

  /** The object with its references rewritten; the very same object if each is given back. */
  public static JsonObject rewrite(Kind kind, JsonCursor object, Rewriting rewriting) {
    return rewrite(kind, object, rewriting, rewriting);
  }

  /** The same for a scene's {@linkplain Scene#rest other members}. */
  public static JsonObject rewriteScene(JsonCursor rest, Rewriting rewriting) {
    return rewrite(ReferenceHolder.SCENE, rest, rewriting, rewriting);
  }

  /** The same for a model's {@linkplain Model#root root}. */
  public static JsonObject rewriteRoot(JsonCursor root, Rewriting rewriting) {
    return rewrite(ReferenceHolder.ROOT, root, rewriting, rewriting);
  }

  /** Rewrites only the references in carried extensions, and the pointers into their lists. */
  static JsonObject rewriteCarried(Kind kind, JsonCursor object, Rewriting rewriting) {
    return rewrite(kind, object, UNCHANGED, rewriting);
  }

  private static JsonObject rewrite(
      Object holder, JsonCursor object, Rewriting core, Rewriting carried) {
    Links links = LINKS.getOrDefault(holder, NO_LINKS);
    JsonObject json = rewrite(links.always(), object, object.object(), core, carried);
    JsonObject extensions = json.object("extensions");
    for (int i = 0; i < extensions.size(); i++) {
      json =
          rewrite(
              links.byExtension().getOrDefault(extensions.key(i), List.of()),
              object,
              json,
              core,
              carried);
    }
    return json;
  }

  private static JsonObject rewrite(
      List<IndexLink> links,
      JsonCursor place,
      JsonObject object,
      Rewriting core,
      Rewriting carried) {
    JsonObject json = object;
    for (IndexLink link : links) {
      if (!link.path().mayOccurIn(json)) {
        continue;
      }
      Kind target = link.target();
      json =
          link.path()
              .rewrite(
                  new JsonCursor(place.parent(), place.step(), json),
                  at -> {
                    if (target == null) {
                      return link.carried() && !(at.value() instanceof Json.Text)
                          ? at.value()
                          : pointer(at, link.carried() ? carried : core, carried);
                    }
                    if (link.carried()) {
                      return canBeIndex(at.value()) ? carried.apply(target, at) : at.value();
                    }
                    return core.apply(target, at);
                  });
    }
    return json;
  }

  /** A text is a key, unless it is a pointer. */
  private static boolean canBeIndex(@Nullable Json value) {
    return value instanceof Json.Numeral number
        ? number.value() >= 0 && number.value() == (int) number.value()
        : value instanceof Json.Text(String text) && !text.startsWith("/");
  }

  private static @Nullable Json pointer(JsonCursor at, Rewriting toCore, Rewriting toCarried) {
    EntryPointer pointer = EntryPointer.parse(at.text()).orElse(null);
    Kind kind = pointer == null ? null : KINDS_BY_PATH.get(pointer.list());
    if (pointer == null || kind == null) {
      return at.value();
    }
    Json entry =
        (kind.isCarried() ? toCarried : toCore)
            .apply(kind, new JsonCursor(at.parent(), at.step(), pointer.entry()));
    return entry == null
        ? null
        : entry.equals(pointer.entry()) ? at.value() : Json.of(pointer.to(entry));
  }
}
