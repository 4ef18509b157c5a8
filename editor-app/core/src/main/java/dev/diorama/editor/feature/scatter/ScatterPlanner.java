package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.spatial.World;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.joml.Vector3dc;

/**
 * Divides a scatter into regions, each with a hash of its inputs. An area has one for each square,
 * a fence one for each side of each span, and any other layout just one.
 */
public final class ScatterPlanner {
  private static final int MIN_PARALLEL_POINTS = 4096;

  private final Scattering scatter;
  private final Draft draft;
  private final Document document;
  private final int root;
  private final ScatterInputs inputs;
  private final SurfaceProjector projector;
  private final InstanceRandomizer randomizer;

  public ScatterPlanner(Scattering scatter, Draft draft, int root) {
    this.scatter = scatter;
    this.draft = draft;
    this.root = root;
    document = draft.before();
    inputs = ScatterInputs.of(scatter, draft, root);
    projector = new SurfaceProjector(inputs);
    randomizer = new InstanceRandomizer(scatter, document);
  }

  Optional<List<Recipe.Plan>> plan() {
    if (scatter.models().stream().noneMatch(choice -> choice.weight() > 0)) {
      throw new Refusal("A scatter needs a model from the library, with a weight above zero.");
    }
    boolean hasLostSurfaces =
        !scatter.over().isEmpty() && !inputs.hasSurfaces() && inputs.areas().isEmpty();
    if (randomizer.models().isEmpty() || hasLostSurfaces) {
      return Optional.empty();
    }
    Scattering.Gallery gallery = scatter.gallery();
    return switch (scatter.layout()) {
      case ScatterLayout.Along along -> curveRegions(along);
      case ScatterLayout.Area area when gallery == null -> Optional.of(areaRegions(area));
      default -> Optional.of(List.of(gallery == null ? patternRegion() : galleryRegion(gallery)));
    };
  }

  private List<Recipe.Plan> areaRegions(ScatterLayout.Area area) {
    InputHash settings = settingsHash();
    AreaSampler sampler = new AreaSampler(scatter, area, inputs);
    return sampler.squares().stream()
        .map(square ->
            new Recipe.Plan(
                square.id,
                square.hash(settings).value(),
                () ->
                    square.points().stream()
                        .map(sample -> randomizer.instance(sample.point()))
                        .toList()))
        .toList();
  }

  private Optional<List<Recipe.Plan>> curveRegions(ScatterLayout.Along along) {
    if (scatter.gallery() != null) {
      throw new Refusal("A gallery cannot follow a curve. Give it a path.");
    }
    World world = World.of(draft);
    int curve = along.curve();
    if (curve < 0 || !world.isPresent(curve) || !Curve.COMPONENT.has(document, curve)) {
      return Optional.empty();
    }
    InputHash hash = surfacesHash().with(InputMeshes.hash(inputs.avoid().all()));
    return Optional.of(
        new CurveRows(scatter, along, inputs, world, projector, randomizer)
            .plan(Spline.of(world, curve, root), hash));
  }

  private Recipe.Plan patternRegion() {
    return new Recipe.Plan(
        0,
        allInputsHash().value(),
        () -> {
          AvoidedAreas avoided =
              new AvoidedAreas(inputs.avoid(), inputs.avoid().all(), scatter.margin());
          List<ScatterPoint> points = PatternPoints.of(scatter.layout(), 0);
          return StreamSupport.stream(points.spliterator(), points.size() >= MIN_PARALLEL_POINTS)
              .map(projector::project)
              .filter(
                  point -> avoided.isFree(point.position()) && isClearOfCurves(point.position()))
              .map(randomizer::instance)
              .toList();
        });
  }

  private boolean isClearOfCurves(Vector3dc point) {
    return inputs.clearOf().isEmpty()
        || new CurveAreas(inputs.clearOf(), Bounds.of(point), scatter.margin()).distance(point)
            >= scatter.margin();
  }

  private Recipe.Plan galleryRegion(Scattering.Gallery gallery) {
    GalleryFit fit = new GalleryFit(draft, gallery);
    return new Recipe.Plan(
        0,
        fit.hash(allInputsHash()).value(),
        () ->
            fit.apply(
                galleryPoints(gallery.pictures().size()).stream()
                    .map(randomizer::instance)
                    .toList()));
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

  /** Surfaces and obstacles are hashed by their meshes and transforms, and not by their keys. */
  private Scattering withoutInputs() {
    return scatter.with("over", Ids.EMPTY).with("avoid", Ids.EMPTY);
  }

  /**
   * The settings that every region depends on: all but the dabs and the input nodes. With textures,
   * it includes the models' material slots.
   */
  private InputHash settingsHash() {
    Scattering common = withoutInputs();
    InputHash hash =
        InputHash.START.with(
            scatter.layout() instanceof ScatterLayout.Area area
                ? common.with("layout", area.with(List.of()))
                : common,
            Scattering.COMPONENT.type(),
            document);
    if (!scatter.textures().isEmpty() || scatter.gallery() != null) {
      for (int model : randomizer.models()) {
        hash = hash.withSlots(document, model);
      }
    }
    return scatter.habitat().goesByAltitude() ? hash.with(inputs.toWorld()) : hash;
  }

  /** All the settings, and the meshes that the instances stand on. */
  private InputHash surfacesHash() {
    InputHash settings =
        scatter.layout() instanceof ScatterLayout.Area
            ? settingsHash().with(withoutInputs(), Scattering.COMPONENT.type(), document)
            : settingsHash();
    return settings.with(InputMeshes.hash(inputs.over().all()));
  }

  /** For a layout that is one region. */
  private InputHash allInputsHash() {
    long curves =
        Stream.concat(inputs.areas().stream(), inputs.clearOf().stream())
            .flatMap(spline -> spline.spans().stream())
            .mapToLong(SplineSection::hash)
            .sum();
    long terrains =
        inputs.terrains().stream().mapToLong(terrain -> terrain.hash(terrain.box(), true)).sum();
    return surfacesHash().with(InputMeshes.hash(inputs.avoid().all()) + curves + terrains);
  }

  /** One for each picture. In an area they are the first that a rising density would add. */
  private List<ScatterPoint> galleryPoints(int pictures) {
    if (!(scatter.layout() instanceof ScatterLayout.Area area)) {
      return pictures == 0
          ? List.of()
          : PatternPoints.of(scatter.layout(), pictures).stream().map(projector::project).toList();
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
}
