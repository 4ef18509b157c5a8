package dev.diorama.editor.tool;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.LibraryModel;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What is chosen in the library, as far as the library still has it. */
public final class LibraryChoice {
  public static final String NO_MODEL = "Choose a model in the library.";

  private final EditSession session;
  private final OptionValue<List<Integer>> modelIds;
  private final OptionValue<List<Integer>> imageIds;
  private @Nullable Stamp object;
  private List<LibraryModel> measured = List.of();
  private Vector3dc size = new Vector3d(1);

  public LibraryChoice(
      EditSession session,
      OptionValue<List<Integer>> modelIds,
      OptionValue<List<Integer>> imageIds) {
    this.session = session;
    this.modelIds = modelIds;
    this.imageIds = imageIds;
  }

  public List<LibraryModel> models() {
    Set<Integer> ids = Set.copyOf(modelIds.get());
    return session.document().library().models().stream()
        .filter(model -> ids.contains(model.root()))
        .toList();
  }

  public Optional<LibraryModel> model() {
    return models().stream().findFirst();
  }

  /** Steps through the library at {@code [} and {@code ]}, and says whether it was one of those. */
  public boolean type(char key) {
    List<LibraryModel> all = session.document().library().models();
    if ((key != '[' && key != ']') || all.isEmpty()) {
      return false;
    }
    int next = model().map(now -> all.indexOf(now) + (key == ']' ? 1 : -1)).orElse(0);
    modelIds.set(List.of(all.get(Math.floorMod(next, all.size())).root()));
    return true;
  }

  /** What is chosen in place of a model, such as a light. */
  public Optional<Stamp> object() {
    return Optional.ofNullable(object);
  }

  public void chooseObject(@Nullable Stamp chosen) {
    object = chosen;
  }

  public Optional<Integer> image() {
    return imageIds.get().stream()
        .filter(session.document().model().table(Kind.IMAGE)::has)
        .findFirst();
  }

  public void chooseImage(int image) {
    imageIds.set(List.of(image));
  }

  /**
   * The largest size of any chosen model along each axis. A width or depth of zero becomes the
   * other one, or else a metre.
   */
  public Vector3dc size() {
    List<LibraryModel> models = models();
    if (!models.equals(measured)) {
      measured = models;
      Vector3d largest = new Vector3d();
      models.forEach(model -> largest.max(session.world().modelBounds(model.root()).size()));
      double any = Math.max(largest.x, largest.z) > 0 ? Math.max(largest.x, largest.z) : 1;
      size =
          new Vector3d(largest.x > 0 ? largest.x : any, largest.y, largest.z > 0 ? largest.z : any);
    }
    return size;
  }
}
