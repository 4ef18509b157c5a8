package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.recipe.HashRandom;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Variant;
import dev.diorama.editor.spatial.SpatialHash;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scatter's points into instances, each with its model, turn, scale and look. An area has a
 * region for each square, and any other layout one.
 */
public final class ScatterPlanner {
  private static final int MODEL = 0;
  private static final int TURN = 1;
  private static final int SCALE = 2;
  private static final int IMAGE = 3;

  /** A model that takes the rolls up to {@code share}, from where the one before it leaves off. */
  private record Share(int model, double share) {}

  private record Textured(int model, int image) {}

  private final Scattering scatter;
  private final Draft draft;
  private final Document document;
  private final int root;
  private final ScatterInputs inputs;
  private final InputMeshes over;
  private final InputMeshes avoid;

  /** The meshes to stand on, once a layout with no squares has asked. */
  private @Nullable SpatialHash<InputMeshes.Placed> ground;

  private final List<Share> shares = new ArrayList<>();
  private final Map<Textured, Variant> variants = new HashMap<>();

  public ScatterPlanner(Scattering scatter, Draft draft, int root) {
    this.scatter = scatter;
    this.draft = draft;
    document = draft.before();
    this.root = root;
    inputs = ScatterInputs.of(scatter, draft, root);
    over = inputs.over();
    avoid = inputs.avoid();
    for (Scattering.Choice choice : scatter.models()) {
      if (document.library().isModel(choice.model()) && choice.weight() > 0) {
        shares.add(
            new Share(
                choice.model(),
                choice.weight() + (shares.isEmpty() ? 0 : shares.getLast().share())));
      }
    }
  }

  Optional<List<Recipe.Plan>> plan() {
    if (scatter.models().stream().noneMatch(choice -> choice.weight() > 0)) {
      throw new Refusal("A scatter needs a model from the library, with a weight above zero.");
    }
    if (shares.isEmpty()
        || (!scatter.over().isEmpty() && !inputs.hasSurfaces() && inputs.areas().isEmpty())) {
      return Optional.empty();
    }
    InputHash settings = settingsHash();
    Scattering.Gallery gallery = scatter.gallery();
    if (gallery == null && scatter.layout() instanceof ScatterLayout.Area area) {
      return Optional.of(
          new AreaSampler(scatter, area, inputs)
              .squares().stream()
                  .map(square ->
                      new Recipe.Plan(
                          square.id,
                          square.hash(settings).value(),
                          () ->
                              square.points().stream()
                                  .map(found -> instance(found.point()))
                                  .toList()))
                  .toList());
    }
    InputHash withMeshes =
        settings
            .with(withoutInputs(), Scattering.COMPONENT.type(), document)
            .with(InputMeshes.hash(over.all()));
    if (scatter.layout() instanceof ScatterLayout.Along along) {
      World world = World.of(draft);
      if (gallery != null) {
        throw new Refusal("A gallery cannot follow a curve. Give it a path.");
      }
      return along.curve() >= 0
              && world.isPresent(along.curve())
              && Curve.COMPONENT.has(document, along.curve())
          ? Optional.of(
              new CurveRows(this, scatter, along, inputs, world)
                  .plan(
                      Spline.of(world, along.curve(), root),
                      withMeshes.with(InputMeshes.hash(avoid.all()))))
          : Optional.empty();
    }
    long curves =
        Stream.concat(inputs.areas().stream(), inputs.clearOf().stream())
            .flatMap(spline -> spline.spans().stream())
            .mapToLong(SplineSection::hash)
            .sum();
    InputHash all =
        withMeshes.with(
            InputMeshes.hash(avoid.all())
                + curves
                + inputs.terrains().stream()
                    .mapToLong(terrain -> terrain.hash(terrain.box(), true))
                    .sum());
    if (gallery == null) {
      return Optional.of(
          List.of(
              new Recipe.Plan(
                  0,
                  all.value(),
                  () -> {
                    AvoidedAreas avoided = new AvoidedAreas(avoid, avoid.all(), scatter.margin());
                    return points(0).stream()
                        .filter(point ->
                            avoided.isFree(point.position())
                                && new CurveAreas(
                                            inputs.clearOf(),
                                            Bounds.of(point.position()),
                                            scatter.margin())
                                        .distance(point.position())
                                    >= scatter.margin())
                        .map(this::instance)
                        .toList();
                  })));
    }
    GalleryFit fit = new GalleryFit(draft, gallery);
    return Optional.of(
        List.of(
            new Recipe.Plan(
                0,
                fit.hash(all).value(),
                () ->
                    fit.apply(
                        points(gallery.pictures().size()).stream().map(this::instance).toList()))));
  }

  /** The ids that an area's instances can have. */
  public LongStream candidates() {
    return scatter.gallery() == null && scatter.layout() instanceof ScatterLayout.Area area
        ? new AreaSampler(scatter, area, inputs)
            .squares().stream()
                .flatMap(square -> square.samples().stream())
                .mapToLong(StratifiedSampler.Sample::id)
        : LongStream.empty();
  }

  /** The nodes count by their meshes and places, and not by their keys. */
  private Scattering withoutInputs() {
    return scatter.with("over", Ids.EMPTY).with("avoid", Ids.EMPTY);
  }

  /** Without what only some squares depend on. A look goes by its model's slots. */
  private InputHash settingsHash() {
    Scattering common = withoutInputs();
    InputHash hash =
        InputHash.START.with(
            scatter.layout() instanceof ScatterLayout.Area area
                ? common.with("layout", area.with(List.of()))
                : common,
            Scattering.COMPONENT.type(),
            document);
    for (Share share :
        scatter.textures().isEmpty() && scatter.gallery() == null ? List.<Share>of() : shares) {
      hash = hash.withSlots(document, share.model());
    }
    return scatter.habitat().goesByAltitude() ? hash.with(inputs.toWorld()) : hash;
  }

  private List<ScatterPoint> points(int pictures) {
    if (!(scatter.layout() instanceof ScatterLayout.Area area)) {

      return (scatter.gallery() != null && pictures == 0
              ? List.<ScatterPoint>of()
              : PatternPoints.of(scatter.layout(), pictures))
          .stream().map(this::landed).toList();
    }
    List<ScatterPoint> first =
        new AreaSampler(scatter, area, inputs)
            .squares().stream()
                .flatMap(square -> square.points().stream())
                .sorted(Comparator.comparingDouble(AreaSampler.AcceptedSample::threshold))
                .limit(pictures)
                .map(AreaSampler.AcceptedSample::point)
                .toList();
    if (first.size() < pictures) {
      throw new Refusal(
          "There is room for %,d of the %,d pictures. Raise the density."
              .formatted(first.size(), pictures));
    }
    return IntStream.range(0, pictures)
        .mapToObj(i -> new ScatterPoint(i, first.get(i).position(), first.get(i).normal(), 0))
        .toList();
  }

  /** On the surface whose top is nearest to its height, if there is any over or under it. */
  ScatterPoint landed(ScatterPoint point) {
    Vector3dc at = point.position();
    List<InputMeshes.Footing> found = new ArrayList<>();
    inputs
        .terrains()
        .forEach(
            terrain -> Optional.ofNullable(terrain.at(at.x(), at.z(), 0)).ifPresent(found::add));
    ground()
        .forEachAt(
            at,
            surface -> {
              for (InputMeshes.Footing footing =
                      over.below(surface, at.x(), Double.POSITIVE_INFINITY, at.z());
                  footing != null;
                  footing =
                      footing.point().y() > at.y()
                          ? over.below(surface, at.x(), footing.point().y() - 1e-3, at.z())
                          : null) {
                if (footing.isTop()) {
                  found.add(footing);
                }
              }
            });
    return found.stream()
        .min(Comparator.comparingDouble(footing -> Math.abs(footing.point().y() - at.y())))
        .map(footing ->
            new ScatterPoint(point.id(), footing.point(), footing.normal(), point.heading()))
        .orElse(point);
  }

  private SpatialHash<InputMeshes.Placed> ground() {
    if (ground == null) {
      SpatialHash<InputMeshes.Placed> filed =
          new SpatialHash<>(
              over.all().stream()
                  .mapToDouble(surface -> surface.box().size().x)
                  .average()
                  .orElse(1));
      over.all().forEach(surface -> filed.add(surface, surface.box()));
      ground = filed;
    }
    return ground;
  }

  Instance instance(ScatterPoint point) {
    // An area's ids have 64 bits, of which stored projects' instances went by the first 31.
    HashRandom random =
        new HashRandom(scatter.seed())
            .of(
                scatter.layout() instanceof ScatterLayout.Area && scatter.gallery() == null
                    ? point.id() >>> 33
                    : point.id());
    int index = 0;
    while (index < shares.size() - 1
        && shares.get(index).share() <= random.roll(MODEL) * shares.getLast().share()) {
      index++;
    }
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
        variants.computeIfAbsent(new Textured(shares.get(index).model(), image), this::variant),
        "",
        point.position(),
        rotation,
        new Vector3d(random.roll(SCALE, scatter.minScale(), scatter.maxScale())));
  }

  private Variant variant(Textured wanted) {
    return new Variant(
        wanted.model(),
        wanted.image() < 0
            ? List.of()
            : Variant.dressed(document, wanted.model(), slot -> slot.withImage(wanted.image())),
        JsonObject.EMPTY);
  }
}
