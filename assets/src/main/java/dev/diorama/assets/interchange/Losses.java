package dev.diorama.assets.interchange;

import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers what a plain format leaves out of a model, as short phrases such as "3 animations". */
public final class Losses {
  /** Extensions that say how data is stored, or that are counted under another name. */
  private static final Pattern ACCOUNTED_FOR =
      Pattern.compile(".*_texture_.*|KHR_lights_punctual|KHR_animation_pointer");

  private final VisibleScene scene;
  private final List<String> phrases = new ArrayList<>();

  /** Begins with what no plain format holds. */
  public Losses(VisibleScene scene) {
    this.scene = scene;
    Model model = scene.model();
    count(model.scenes().size() - 1L, "other scene");
    count(model.nodes().size() - (long) scene.nodeCount(), "node", " outside the scene");
    count(model.size(Kind.ANIMATION), "animation");
    count(model.size(Kind.SKIN), "skin");
    count(model.size(Kind.CAMERA), "camera");
    count(model.size(Kind.LIGHT), "light");
    count(
        scene.meshes().keySet().stream().filter(this::morphs).count(), "set", " of morph targets");
    count(
        model.table(Kind.MATERIAL).ids().filter(id -> !scene.materials().containsKey(id)).count(),
        "unused material");
    count(
        model.table(Kind.IMAGE).ids().filter(id -> model.image(id).bytes() == null).count(),
        "missing image");
    when(hasExtras(model), "custom properties (extras)");
    Extensions.present(model).stream()
        .filter(ACCOUNTED_FOR.asMatchPredicate().negate())
        .forEach(phrases::add);
  }

  private boolean morphs(int mesh) {
    return scene.model().field(Kind.MESH, mesh).get("primitives").elements().stream()
        .anyMatch(primitive -> primitive.get("targets").exists());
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

  private void count(long count, String noun) {
    count(count, noun, "");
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
