package dev.diorama.assets.interchange;

import dev.diorama.assets.animation.JointWeights;
import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what a format leaves out of a model, as short phrases such as "3 animations". */
public final class Losses {
  /**
   * Extensions that say how data is stored, that are applied, or that are counted under another
   * name.
   */
  private static final Pattern ACCOUNTED_FOR =
      Pattern.compile(
          ".*_texture_.*|KHR_lights_punctual|KHR_animation_pointer|" + NodeVisibility.EXTENSION);

  private final VisibleScene scene;
  private final List<String> phrases = new ArrayList<>();

  /**
   * Starts with what both OBJ and USDZ leave out. The caller adds the losses among {@link
   * Material#DRAWN}.
   */
  public Losses(VisibleScene scene) {
    this.scene = scene;
    Model model = scene.model();
    count(model.scenes().size() - 1L, "other scene");
    count(
        model.nodes().size() - scene.nodes().count() - scene.hiddenCount(),
        "node",
        " outside the scene");
    count(scene.hiddenCount(), "hidden node");
    count(model.size(Kind.ANIMATION), "animation");
    count(model.size(Kind.SKIN), "skin");

    count(model.size(Kind.LIGHT), "light");
    count(
        scene.meshes().keySet().stream()
            .filter(id -> MorphTargets.areIn(model.field(Kind.MESH, id)))
            .count(),
        "set",
        " of morph targets");
    count(
        model.table(Kind.MATERIAL).ids().filter(id -> !scene.materials().containsKey(id)).count(),
        "unused material");
    count(
        model.table(Kind.IMAGE).ids().filter(id -> model.image(id).bytes() == null).count(),
        "missing image");
    when(hasExtras(model), "custom properties (extras)");
    Extensions.present(model).stream()
        .filter(name -> !ACCOUNTED_FOR.matcher(name).matches() && !Material.DRAWN.contains(name))
        .forEach(phrases::add);
  }

  private static boolean hasExtras(Model model) {
    Stream<JsonObject> nodes =
        IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::rest);
    Stream<JsonObject> entries =
        Kind.TABLES.stream()
            .map(model::table)
            .flatMap(t -> t.ids().mapToObj(id -> t.get(id).json()));
    return Stream.of(
            Stream.of(model.root()), model.scenes().stream().map(Scene::rest), nodes, entries)
        .anyMatch(owners -> owners.anyMatch(owner -> owner.has("extras")));
  }

  public Losses count(long count, String noun) {
    count(count, noun, "");
    return this;
  }

  private void count(long count, String noun, String after) {
    when(count > 0, "%,d %s%s%s".formatted(count, noun, count == 1 ? "" : "s", after));
  }

  public Losses when(boolean lost, String phrase) {
    if (lost) {
      phrases.add(phrase);
    }
    return this;
  }

  public Losses whenAnyMaterial(Predicate<Material> loses, String phrase) {
    return when(scene.materials().values().stream().anyMatch(loses), phrase);
  }

  /** Names each kind of map that a material has, other than these. */
  public Losses mapsOtherThan(Set<Channel> held) {
    for (Channel channel : Channel.values()) {
      String words =
          channel.name().toLowerCase(Locale.ROOT).replace('_', ' ').replace("color", "colour");
      whenAnyMaterial(
          material -> !held.contains(channel) && material.map(channel) != null, words + " maps");
    }
    return this;
  }

  /**
   * Names the vertex attributes that a primitive has and does not keep. Joints are counted as
   * skins.
   */
  public Losses attributesOtherThan(BiPredicate<Primitive, String> held) {
    List<String> names =
        scene
            .primitives()
            .flatMap(primitive ->
                primitive.shape().attributes().keySet().stream()
                    .filter(name -> !JointWeights.isAttribute(name) && !held.test(primitive, name)))
            .distinct()
            .sorted()
            .toList();
    return when(!names.isEmpty(), "the vertex data " + String.join(" and ", names));
  }

  public Losses whenAnyMap(Predicate<TextureRef> loses, String phrase) {
    return whenAnyMaterial(material -> material.maps().values().stream().anyMatch(loses), phrase);
  }

  public Losses whenAnyPrimitive(Predicate<Primitive> loses, String phrase) {
    return when(scene.primitives().anyMatch(loses), phrase);
  }

  public List<String> phrases() {
    return List.copyOf(phrases);
  }
}
