package dev.diorama.editor.feature.tiles;

import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.value.Spelling;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Autotiling: the pieces of one family, such as a kit's streets, by the sides that they connect to.
 */
final class TileSet {
  /** A model and its turn about Y, in degrees. */
  record Tile(int model, double turn) {}

  private final Map<Integer, Integer> arms = new LinkedHashMap<>();

  /**
   * The family is the models of its category whose names begin with the same word, if it connects
   * at all.
   */
  TileSet(LibraryModel member, Library library, IntFunction<TileShape> shapes) {
    if (Integer.bitCount(shapes.apply(member.root()).arms()) > 1) {
      library.models().stream()
          .filter(model ->
              model.category().equals(member.category())
                  && firstWord(model).equals(firstWord(member)))
          .sorted(Comparator.comparingInt(model -> model.name().length()))
          .filter(model ->
              shapes.apply(model.root()).layer() == shapes.apply(member.root()).layer()
                  && shapes.apply(model.root()).arms() != 0)
          .forEach(model -> arms.put(model.root(), shapes.apply(model.root()).arms()));
    }
  }

  private static String firstWord(LibraryModel model) {
    return Spelling.words(model.name()).split(" ", 2)[0];
  }

  boolean has(int model) {
    return arms.containsKey(model);
  }

  /**
   * The tile that connects to these neighbours, of the same model if that fits. If the family has
   * no end piece, a dead end gets a straight one.
   */
  Tile fitting(Tile own, int neighbours) {
    int through =
        neighbours
            | (Integer.bitCount(neighbours) == 1 ? (neighbours << 2 | neighbours >> 2) & 15 : 0);
    for (int wanted : new int[] {neighbours, through}) {
      for (int model : Stream.concat(Stream.of(own.model()), arms.keySet().stream()).toList()) {
        int turns = Heading.turnsBetween(Objects.requireNonNull(arms.get(model)), wanted);
        if (turns >= 0) {
          return new Tile(model, 90.0 * turns);
        }
      }
    }
    return own;
  }
}
