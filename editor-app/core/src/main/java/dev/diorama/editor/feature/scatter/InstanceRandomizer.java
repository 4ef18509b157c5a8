package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.recipe.HashRandom;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Gives each point of a scatter its model, turn, scale and texture. They depend only on the seed
 * and the point's id, so an instance keeps them when others come and go. Any thread may use it.
 */
final class InstanceRandomizer {
  // A point's random numbers, by what they choose.
  private static final int MODEL = 0;
  private static final int TURN = 1;
  private static final int SCALE = 2;
  private static final int IMAGE = 3;

  private record WeightedModel(int model, double cumulativeWeight) {}

  private record VariantKey(int model, int image) {}

  private final Scattering scatter;
  private final Document document;
  private final List<WeightedModel> choices = new ArrayList<>();
  private final Map<VariantKey, Variant> variants = new ConcurrentHashMap<>();

  InstanceRandomizer(Scattering scatter, Document document) {
    this.scatter = scatter;
    this.document = document;
    double total = 0;
    for (Scattering.Choice choice : scatter.models()) {
      if (document.library().isModel(choice.model()) && choice.weight() > 0) {
        total += choice.weight();
        choices.add(new WeightedModel(choice.model(), total));
      }
    }
  }

  /** Those that it can choose: they are in the library, and have a weight. */
  List<Integer> models() {
    return choices.stream().map(WeightedModel::model).toList();
  }

  Instance instance(ScatterPoint point) {
    // An area's ids once had only their top 31 bits. Using those keeps older projects' instances.
    HashRandom random =
        new HashRandom(scatter.seed()).of(scatter.isArea() ? point.id() >>> 33 : point.id());
    Ids images = scatter.textures();
    int image = images.isEmpty() ? -1 : images.get((int) (random.roll(IMAGE) * images.size()));
    Quaterniond rotation = new Quaterniond();
    if (scatter.lean() > 0) {
      rotation
          .slerp(new Quaterniond().rotationTo(ScatterPoint.UP, point.normal()), scatter.lean())
          .normalize();
    }
    rotation.rotateY(
        point.heading() + Math.toRadians(random.roll(TURN, -scatter.turn(), scatter.turn())));
    return Instance.rounded(
        point.id(),
        variants.computeIfAbsent(new VariantKey(model(random.roll(MODEL)), image), this::variant),
        "",
        point.position(),
        rotation,
        new Vector3d(random.roll(SCALE, scatter.minScale(), scatter.maxScale())));
  }

  /** {@code roll} is from 0 to 1. */
  private int model(double roll) {
    double weight = roll * choices.getLast().cumulativeWeight();
    int index = 0;
    while (index < choices.size() - 1 && choices.get(index).cumulativeWeight() <= weight) {
      index++;
    }
    return choices.get(index).model();
  }

  private Variant variant(VariantKey key) {
    return new Variant(
        key.model(),
        key.image() < 0
            ? List.of()
            : Variant.dressed(document, key.model(), slot -> slot.withImage(key.image())),
        JsonObject.EMPTY);
  }
}
