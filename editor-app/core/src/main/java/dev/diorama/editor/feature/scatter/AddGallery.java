package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.Importer;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.joml.Vector3d;

@Doc(
    "Imports pictures, and adds a group with one copy of a model for each, in the order of their names. Answers with its key as `node`.")
public record AddGallery(
    String name,
    @Doc(required = true) @Ref(model = true) int model,
    @Doc(value = "Image files, or folders of them.", required = true) List<Path> pictures,
    @Doc("The model's part that shows them. If left out, the first with a mesh.") @Ref int part,
    @Doc(value = "That part's material slot.", min = 0, otherwise = "0") int slot,
    @Doc(otherwise = "\"crop\"") Scattering.Fit fit,
    @Doc(otherwise = "\"grid\"") Arrangement arrangement,
    @Doc("A scatter whose layout it takes, in place of that arrangement.") @Ref int like)
    implements Task {
  /** The distance between neighbours, in sizes of the model. */
  private static final double PITCH = 1.6;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  /** The layouts that a gallery can begin with, about the origin. */
  public enum Arrangement {
    GRID,
    LINE,
    RING;

    public ScatterLayout layout(int count, Bounds model) {
      double step =
          Decimals.rounded(PITCH * Math.max(model.size().get(model.size().maxComponent()), 0.01));
      return this == RING
          ? new ScatterLayout.Ring(
              Decimals.rounded(Math.max(step, step * count / Math.TAU)), Math.max(count, 1))
          : new ScatterLayout.Grid(
              Math.max(this == LINE ? count : (int) Math.ceil(Math.sqrt(count)), 1), 1, step, step);
    }

    /** The one that a gallery's layout amounts to, if any. */
    public static Optional<Arrangement> of(ScatterLayout layout, int count) {
      return switch (layout) {
        case ScatterLayout.Grid grid ->
            Optional.of(grid.columns() >= count && count > 2 ? LINE : GRID);
        case ScatterLayout.Ring _ -> Optional.of(RING);
        case ScatterLayout.Area _, ScatterLayout.Path _, ScatterLayout.Along _ -> Optional.empty();
      };
    }

    /** Where the middle of so many pictures lies, from their group's origin. */
    public static Vector3d centre(ScatterLayout layout, int count) {
      return layout instanceof ScatterLayout.Grid grid
          ? new Vector3d(
                  (Math.min(grid.columns(), count) - 1) * grid.stepX(),
                  0,
                  (Math.ceilDiv(count, grid.columns()) - 1) * grid.stepZ())
              .mul(0.5)
          : new Vector3d();
    }
  }

  @Override
  public String activity() {
    return "Reading the pictures";
  }

  @Override
  public Change prepare(Context context) {
    return showing(Importer.readPictures(pictures, context));
  }

  /** The change for pictures that have been read. */
  public Change showing(List<ImageFile> images) {
    return new Adding(
        this,
        images.stream().sorted(Comparator.comparing(image -> sortKey(image.name()))).toList());
  }

  /** As people count: photo2 comes before photo10. */
  private static String sortKey(String name) {
    return NUMBER
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group());
  }

  private record Adding(AddGallery asked, List<ImageFile> images) implements Change {
    @Override
    public String label() {
      return "Add gallery";
    }

    @Override
    public Set<Path> filesRead() {
      return new LibraryUpdate(List.of(), images).filesRead();
    }

    @Override
    public void apply(Draft draft) {
      World world = World.of(draft);
      int model = draft.before().library().require(asked.model).root();
      if (draft.before().firstWithMesh(model) < 0) {
        throw new Refusal("That model has no mesh to show pictures on.");
      }
      Scattering other =
          asked.like < 0 ? null : Scattering.COMPONENT.get(draft.before(), asked.like);
      Scattering recipe =
          other == null
              ? Scattering.of(
                  asked.arrangement.layout(images.size(), world.modelBounds(model)), model)
              : Scattering.of(other.layout(), model)
                  .with("over", other.over())
                  .with("avoid", other.avoid())
                  .with("margin", other.margin());
      Vector3d origin =
          other != null
              ? world.origin(asked.like, new Vector3d())
              : Arrangement.centre(recipe.layout(), images.size()).negate();
      Ids ids = Ids.of(LibraryUpdate.addImages(draft, images).stream().mapToInt(id -> id));
      Scattering.COMPONENT.set(
          draft,
          draft.addNode(asked.name, "gallery", Decimals.round(origin)),
          recipe.with("gallery", new Scattering.Gallery(ids, asked.part, asked.slot, asked.fit)));
    }
  }
}
