package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * A cell, an edge or a corner of a plan. It counts in half cells, so a cell has two even numbers,
 * an edge one, and a corner none.
 */
public record Site(int u, int v, int storey) {
  private static final int FARTHEST = 1_000_000;
  private static final int HIGHEST = 500;

  public Site {
    if (Math.max(Math.abs((long) u), Math.abs((long) v)) > 2L * FARTHEST + 64
        || Math.abs((long) storey) > HIGHEST + 1) {
      throw new Refusal(
          "Rooms reach %,d cells from their origin, and %d storeys.".formatted(FARTHEST, HIGHEST));
    }
  }

  public static Site cell(int x, int z, int storey) {
    return new Site(2 * x, 2 * z, storey);
  }

  /** In cells, as [x, z] or [x, z, storey]. */
  public static ValueType<Site> type() {
    return new SimpleType<>(
        "[x, z] or [x, z, storey], in cells",
        (site, _) -> Json.array(site.numbers().mapToObj(Json::of)),
        (json, _) ->
            of(json.elements().stream().mapToDouble(number -> number.precise()).toArray())
                .orElseThrow(() ->
                    json.mustBe("[x, z] or [x, z, storey], in whole cells, or halves for an edge")),
        null);
  }

  static Optional<Site> of(double... numbers) {
    boolean fits =
        (numbers.length == 2 || (numbers.length == 3 && numbers[2] % 1 == 0))
            && numbers[0] % 0.5 == 0
            && numbers[1] % 0.5 == 0;
    return fits
        ? Optional.of(
            new Site(
                (int) (2 * numbers[0]),
                (int) (2 * numbers[1]),
                numbers.length == 2 ? 0 : (int) numbers[2]))
        : Optional.empty();
  }

  DoubleStream numbers() {
    return DoubleStream.of(u / 2.0, v / 2.0, storey).limit(storey == 0 ? 2 : 3);
  }

  /** A record's default hash would give a floor of 100,000 cells only 10,000 distinct values. */
  @Override
  public int hashCode() {
    return Long.hashCode(Keys.derive((long) u << 32 ^ v, storey));
  }

  public boolean isCell() {
    return ((u | v) & 1) == 0;
  }

  boolean isEdge() {
    return ((u ^ v) & 1) == 1;
  }

  /** For an edge, the positive one of the directions in which it runs. */
  Heading along() {
    return (v & 1) == 1 ? Heading.EAST : Heading.SOUTH;
  }

  /** So many half cells further. */
  public Site step(Heading heading, int halves) {
    return new Site(u + halves * heading.x, v + halves * heading.z, storey);
  }

  Site above(int storeys) {
    return new Site(u, v, storey + storeys);
  }

  Site requireCell() {
    return require(isCell(), "no cell. A cell has two whole numbers");
  }

  Site requireEdge() {
    return require(isEdge(), "no edge. An edge lies between two cells, as [0.5, 0] does");
  }

  private Site require(boolean holds, String problem) {
    if (!holds) {
      throw new Refusal(
          "%s is %s.".formatted(JsonText.write(type().write(this, Naming.NONE)), problem));
    }
    return this;
  }

  /** The cells of the rectangle that has two at opposite corners. */
  static List<Site> rectangle(Site a, Site b) {
    Recipes.checkCount((Math.abs(a.u - b.u) / 2.0 + 1) * (Math.abs(a.v - b.v) / 2.0 + 1));
    List<Site> cells = new ArrayList<>();
    for (int v = Math.min(a.v, b.v); v <= Math.max(a.v, b.v); v += 2) {
      for (int u = Math.min(a.u, b.u); u <= Math.max(a.u, b.u); u += 2) {
        cells.add(new Site(u, v, a.storey));
      }
    }
    return cells;
  }
}
