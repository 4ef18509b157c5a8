package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.builtin.BlockoutPiece;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.value.ChoiceType;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a kit's model can be in a set of rooms. */
public enum KitRole {
  FLOOR("floor|ground|tile", BlockoutPiece.FLOOR),
  WALL("wall", BlockoutPiece.WALL),
  DOOR("doorway|wall.*(door|gate|arch)|(door|gate|arch).*wall", BlockoutPiece.DOORWAY),
  WINDOW("window", BlockoutPiece.WINDOW),
  CORNER("wall.corner|corner.wall", null),
  JUNCTION("wall.*(split|junction|cross|intersection)", null),
  PILLAR("pillar|column", null),
  CEILING("ceiling", null),
  STAIRS("stair", BlockoutPiece.STAIRS);

  private final Pattern names;
  final @Nullable BlockoutPiece blockout;

  KitRole(String names, @Nullable BlockoutPiece blockout) {
    this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    this.blockout = blockout;
  }

  /** As a member of {@link RoomsRecipe}. */
  public String word() {
    return ChoiceType.word(this);
  }

  /**
   * Of the models beside one in the library, the one whose name suits best: it begins most like
   * that one's, and is the shortest.
   */
  Optional<LibraryModel> guess(Library library, LibraryModel beside) {
    return library.models().stream()
        .filter(model ->
            model.category().equals(beside.category()) && names.matcher(model.name()).find())
        .min(
            Comparator.<LibraryModel, Boolean>comparing(
                    model -> !prefix(model).equals(prefix(beside)))
                .thenComparingInt(model -> model.name().length()));
  }

  /** What comes before the word for its role, as "stone" does in {@code stone_wall}. */
  private static String prefix(LibraryModel model) {
    int start =
        Stream.of(values())
            .map(role -> role.names.matcher(model.name()))
            .filter(Matcher::find)
            .mapToInt(Matcher::start)
            .min()
            .orElse(0);
    return model.name().substring(0, start);
  }
}
