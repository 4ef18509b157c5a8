package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.ShorthandType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The recipe of a scatter or a gallery. Lengths and points are in the space of its group. */
public record Scattering(
    @Doc("Where the instances stand.") ScatterLayout layout,
    @Doc("The library models, each with its share of the instances.") List<Choice> models,
    @Doc(
            value =
                "The surfaces that the instances stand on, with all under them. A closed curve among them is an area to keep to, and brings its terrain.",
            label = "Surfaces")
        @Ref
        Ids over,
    @Doc(
            value =
                "Nodes that the instances keep clear of. A terrain here means only its roads and lakes, also later ones.",
            label = "Keep clear of")
        @Ref
        Ids avoid,
    @Doc(value = "How far they keep clear.", unit = "m", min = 0, otherwise = "0") double margin,
    @Doc(value = "Another number gives other places, turns and sizes.", step = 0.2, otherwise = "1")
        int seed,
    @Doc(
            value = "How far each may be turned about its up axis, to either side.",
            unit = "°",
            min = 0,
            max = 180,
            step = 0.5,
            otherwise = "0")
        double turn,
    @Doc(value = "The smallest scale.", min = 1e-6, step = 0.005, otherwise = "1") double minScale,
    @Doc(value = "The largest scale.", min = 1e-6, step = 0.005, otherwise = "1") double maxScale,
    @Doc(
            value = "From 0, upright, to 1, along the surface's normal.",
            min = 0,
            max = 1,
            step = 0.005,
            otherwise = "0")
        double lean,
    @Doc("If there are any, each instance shows one of them on every slot.") @Ref(Kind.IMAGE)
        Ids textures,
    @Nullable Gallery gallery,
    @Doc(otherwise = "{}") Habitat habitat)
    implements Recipe {
  public static final RecipeComponent<Scattering> COMPONENT =
      new RecipeComponent<>("scatter", Scattering.class);

  /**
   * A library model, and its share against the other choices'. A model's name alone has the weight
   * 1.
   */
  public record Choice(
      @Doc(required = true) @Ref(model = true) int model,
      @Doc(min = 0, otherwise = "1") double weight) {
    public static ValueType<Choice> type() {
      return new ShorthandType<>(RecordType.of(Choice.class), "model");
    }
  }

  /** Pictures in their order, each of which gets exactly one instance. */
  public record Gallery(
      @Doc("The library textures, in their order.") @Ref(Kind.IMAGE) Ids pictures,
      @Ref int part,
      @Doc(value = "The material slot that shows them.", min = 0, otherwise = "0") int slot,
      @Doc(
              value = "What becomes of a picture whose proportions are not the slot's.",
              otherwise = "\"crop\"")
          Fit fit) {}

  /** What becomes of a picture whose proportions are not those of its slot. */
  public enum Fit {
    CROP,
    LETTERBOX,
    /** The instance is made wider or narrower, and smaller if it would reach its neighbour. */
    RESIZE
  }

  /** With no variation. */
  public static Scattering of(ScatterLayout layout, List<Choice> models) {
    return new Scattering(
        layout, models, Ids.EMPTY, Ids.EMPTY, 0, 1, 0, 1, 1, 0, Ids.EMPTY, null, Habitat.ANYWHERE);
  }

  public static Scattering of(ScatterLayout layout, int model) {
    return of(layout, List.of(new Choice(model, 1)));
  }

  /** With the component of this name changed. */
  public Scattering with(String name, @Nullable Object value) {
    RecordType<Scattering> type = RecordType.of(Scattering.class);
    return type.with(this, type.member(name), value);
  }

  /** At this size, and if {@code natural} turned at random and a fifth smaller or larger. */
  Scattering varied(double scale, boolean natural) {
    return with("turn", natural ? 180.0 : 0.0)
        .with("minScale", Decimals.rounded(scale * (natural ? 0.8 : 1)))
        .with("maxScale", Decimals.rounded(scale * (natural ? 1.2 : 1)));
  }

  /** Whether it is a random scatter over an area, and so neither a pattern nor a gallery. */
  boolean isArea() {
    return layout instanceof ScatterLayout.Area && gallery == null;
  }

  @Override
  public boolean hasThreadSafePlans() {
    return isArea();
  }

  @Override
  public boolean isSurface() {
    return !isArea();
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    return new ScatterPlanner(this, draft, root).plan();
  }

  @Override
  public IntStream watched(Document document, int root) {
    return ScatterInputs.watched(over, avoid, document);
  }
}
