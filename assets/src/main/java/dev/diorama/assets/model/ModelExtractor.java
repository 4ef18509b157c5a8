package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.ComponentType;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a model of some nodes and what they use, with no vacant row and no byte of the rest. */
public final class ModelExtractor {
  private static final JsonPath CHANNEL_SAMPLERS = new JsonPath("channels/*/sampler");

  private final Map<Kind, Numbering> numberings = new EnumMap<>(Kind.class);

  private final Model pruned;

  private ModelExtractor(Model pruned) {
    this.pruned = pruned;
  }

  /** The model without what no node and no animation uses. Nodes keep their ids. */
  public static Model used(Model model) {
    BitSet nodes = new BitSet();
    nodes.set(0, model.nodes().size());
    Map<Kind, Ids> spare = Map.of(Kind.ANIMATION, Ids.of(model.table(Kind.ANIMATION).ids()));
    return of(model, nodes, spare, Map.of()).model();
  }

  /**
   * Extracts.
   *
   * @param spare entries to keep although no node uses them. Of the animations among them, only the
   *     channels stay whose targets do.
   * @param pinned by kind, rows that must have their place in the list as their index. Those that
   *     are gone leave placeholders.
   */
  public static ModelExtractor of(
      Model whole, BitSet nodes, Map<Kind, Ids> spare, Map<Kind, Ids> pinned) {
    Model model = withoutEmptiedTextures(whole);
    Reachability reach = new Reachability(model);
    reach.addNodes(nodes);
    for (Map<Kind, Ids> entries : List.of(spare, pinned)) {
      entries.forEach((kind, ids) -> {
        if (kind != Kind.ANIMATION) {
          ids.forEach(id -> reach.add(kind, id));
        }
      });
    }
    ModelEditor pruned = model.edit();
    spare.getOrDefault(Kind.ANIMATION, Ids.EMPTY).forEach(id -> keepAnimation(id, pruned, reach));
    ViewTrim.apply(pruned, reach);

    ModelExtractor extract = new ModelExtractor(pruned.build());
    for (Kind kind : Kind.values()) {
      Ids first = pinned.getOrDefault(kind, Ids.EMPTY);
      extract.numberings.put(kind, new Numbering(model.size(kind), reach.of(kind), first));
    }
    return extract;
  }

  public Model model() {
    return renumber(pruned);
  }

  /** Leads from the nodes of the whole to those of {@link #model}, and back. */
  public Numbering nodes() {
    return numbering(Kind.NODE);
  }

  /** A texture whose images have all been unloaded goes, and with it each material's use of it. */
  private static Model withoutEmptiedTextures(Model model) {
    Table images = model.table(Kind.IMAGE);
    if (images.ids().count() == images.size()) {
      return model;
    }
    ModelEditor result = model.edit();
    Table textures = model.table(Kind.TEXTURE);
    textures
        .ids()
        .filter(id -> model.texture(id).isEmpty())
        .filter(id -> !References.to(Kind.IMAGE, Kind.TEXTURE, textures.get(id).json()).isEmpty())
        .forEach(id -> result.set(Kind.TEXTURE, id, null));
    return result.build();
  }

  private static void keepAnimation(int id, ModelEditor model, Reachability reach) {
    Entry animation = model.get(Kind.ANIMATION, id);
    if (animation == null) {
      return;
    }
    JsonObject json =
        References.renumber(
            Kind.ANIMATION,
            animation.json(),
            (kind, target) -> kind == Kind.ACCESSOR || reach.of(kind).get(target) ? target : -1);
    if (!JsonCursor.of("", json).get("channels").elements().isEmpty()) {
      json = withoutUnusedSamplers(json);
      model.set(Kind.ANIMATION, id, animation.with(json));
      reach.of(Kind.ANIMATION).set(id);
      reach.addUsedBy(Kind.ANIMATION, json);
    }
  }

  private static JsonObject withoutUnusedSamplers(JsonObject json) {
    JsonCursor animation = JsonCursor.of("", json);
    List<JsonCursor> samplers = animation.get("samplers").elements();
    BitSet used = new BitSet();
    animation.get("channels").elements().forEach(each -> used.set(each.get("sampler").natural()));
    if (used.cardinality() == samplers.size()) {
      return json;
    }
    Numbering numbering = new Numbering(samplers.size(), used, Ids.EMPTY);
    return CHANNEL_SAMPLERS
        .rewrite(animation, sampler -> Json.of(numbering.newId(sampler.natural())))
        .with("samplers", Json.array(used.stream().mapToObj(i -> samplers.get(i).object())));
  }

  private Numbering numbering(Kind kind) {
    return Objects.requireNonNull(numberings.get(kind));
  }

  private int newId(Kind kind, int id) {
    return numbering(kind).newId(id);
  }

  private Model renumber(Model model) {
    Numbering order = numbering(Kind.NODE);
    Nodes nodes = order.apply(model.nodes());
    List<Scene> scenes =
        model.scenes().stream().map(scene -> scene.withRoots(order.apply(scene.roots()))).toList();
    ModelEditor result = new Model(nodes, scenes, model.scene(), Map.of(), model.root()).edit();
    result.nodes().renumber(0, this::newId);
    for (Kind kind : Kind.TABLES) {
      Numbering numbering = numbering(kind);
      boolean unchanged =
          References.targets(kind).map(this::numbering).allMatch(Numbering::isIdentity);
      for (int id = 0; id < numbering.size(); id++) {
        Entry old = model.table(kind).entries().get(numbering.oldId(id));
        result.add(
            kind,
            old == null ? placeholder(kind) : unchanged ? old : old.renumbered(kind, this::newId));
      }
    }
    standInForAnimations(result);
    return result.build();
  }

  /** The least that is valid. The other kinds are never removed from a file with pinned rows. */
  private static @Nullable Entry placeholder(Kind kind) {
    return switch (kind) {
      case VIEW, ANIMATION -> null;
      case IMAGE -> new Entry(JsonObject.EMPTY, Images.encodePng(new Pixels(1, 1, new byte[4])));
      case ACCESSOR -> new Entry(zero());
      default -> new Entry(JsonObject.EMPTY);
    };
  }

  private static JsonObject zero() {
    return JsonObject.EMPTY
        .with("componentType", ComponentType.FLOAT.code())
        .with("count", 1)
        .with("type", "SCALAR");
  }

  /** An animation needs a channel, but a channel needs no node. */
  private static void standInForAnimations(ModelEditor model) {
    for (int id = 0; id < model.size(Kind.ANIMATION); id++) {
      if (model.get(Kind.ANIMATION, id) == null) {
        JsonObject times = zero().with("min", Json.array(0)).with("max", Json.array(0));
        JsonObject sampler =
            JsonObject.EMPTY
                .with("input", model.add(Kind.ACCESSOR, times))
                .with("output", model.add(Kind.ACCESSOR, zero().with("type", "VEC3")));
        JsonObject channel =
            JsonObject.EMPTY
                .with("sampler", 0)
                .with("target", JsonObject.EMPTY.with("path", "translation"));
        JsonObject animation =
            JsonObject.EMPTY
                .with("channels", new Json.Array(List.of(channel)))
                .with("samplers", new Json.Array(List.of(sampler)));
        model.set(Kind.ANIMATION, id, new Entry(animation));
      }
    }
  }
}
