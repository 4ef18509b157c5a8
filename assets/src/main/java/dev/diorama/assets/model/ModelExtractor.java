package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Pruning: makes a model of some nodes and what they use, with no vacant row and no byte of the
 * rest.
 */
public final class ModelExtractor {
  private static final JsonPath CHANNEL_SAMPLERS = new JsonPath("channels/*/sampler");

  private final Map<Kind, Numbering> numberings = new EnumMap<>(Kind.class);

  private final Model pruned;

  private ModelExtractor(Model pruned) {
    this.pruned = pruned;
  }

  /** The model without what no node, scene or animation uses. Nodes keep their ids. */
  public static Model used(Model model) {
    BitSet nodes = new BitSet();
    nodes.set(0, model.nodes().size());
    Map<Kind, Ids> spare =
        Map.of(
            Kind.ANIMATION,
            Ids.of(model.table(Kind.ANIMATION).ids()),
            Kind.BEHAVIOR_GRAPH,
            Ids.of(model.table(Kind.BEHAVIOR_GRAPH).ids()));
    return of(model, nodes, spare, Map.of()).model();
  }

  /**
   * Extracts.
   *
   * @param spare entries to keep although no node uses them. Of the animations among them, only the
   *     channels stay whose targets do.
   * @param pinned by kind, rows that must have their place in the list as their index. That does
   *     not keep them: those that are gone or unused leave placeholders.
   */
  public static ModelExtractor of(
      Model whole, BitSet nodes, Map<Kind, Ids> spare, Map<Kind, Ids> pinned) {
    Model model = withoutUsersOfUnloadedImages(whole);
    Reachability reach = new Reachability(model);
    reach.addNodes(nodes);
    reach.addScenes();
    reach.addRoot();
    spare.forEach((kind, ids) -> {
      if (kind != Kind.ANIMATION) {
        ids.forEach(id -> reach.add(kind, id));
      }
    });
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

  /**
   * A texture whose images have all been unloaded goes, and with it each material's use of it. So
   * does a cube map that has lost a face.
   */
  private static Model withoutUsersOfUnloadedImages(Model model) {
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
    for (Kind kind : List.of(Kind.IMAGE_BASED_LIGHT, Kind.SKY)) {
      model
          .table(kind)
          .ids()
          .forEach(id ->
              References.forEach(
                  kind,
                  model.table(kind).get(id).json(),
                  (target, face) -> {
                    if (result.get(target, face) == null) {
                      result.set(kind, id, null);
                    }
                  }));
    }
    return result.build();
  }

  private static void keepAnimation(int id, ModelEditor model, Reachability reach) {
    Entry animation = model.get(Kind.ANIMATION, id);
    if (animation == null) {
      return;
    }
    JsonObject channels =
        References.renumber(
            Kind.ANIMATION,
            JsonObject.EMPTY.with("channels", animation.json().get("channels")),
            (kind, target) -> reach.of(kind).get(target) ? target : -1);
    if (JsonCursor.of("", channels).get("channels").elements().isEmpty()) {
      // If a behavior graph names it, it leaves a placeholder.
      model.set(Kind.ANIMATION, id, null);
    } else {
      JsonObject json =
          withoutUnusedSamplers(animation.json().with("channels", channels.get("channels")));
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

  private Model renumber(Model model) {
    References.Renumbering newIds = (kind, id) -> numbering(kind).newId(id);
    Numbering order = numbering(Kind.NODE);
    Nodes nodes = order.apply(model.nodes());
    List<Scene> scenes =
        model.scenes().stream()
            .map(scene -> scene.withRoots(order.apply(scene.roots())).renumbered(newIds))
            .toList();
    JsonObject root = References.rewriteRoot(JsonCursor.of("", model.root()), newIds.asRewriting());
    ModelEditor result = new Model(nodes, scenes, model.scene(), Map.of(), root).edit();
    if (!numbering(Kind.MESH).isIdentity()) {
      result.nodes().renumberMeshes(0, result.nodes().size(), newIds);
    }
    result.nodes().renumberRests(0, newIds);
    for (Kind kind : Kind.TABLES) {
      Numbering numbering = numbering(kind);
      boolean unchanged =
          References.targets(kind).map(this::numbering).allMatch(Numbering::isIdentity);
      for (int id = 0; id < numbering.size(); id++) {
        Entry old = model.table(kind).entries().get(numbering.oldId(id));
        result.add(kind, old == null || unchanged ? old : old.renumbered(kind, newIds));
      }
    }
    Placeholders.fill(result);
    return result.build();
  }
}
