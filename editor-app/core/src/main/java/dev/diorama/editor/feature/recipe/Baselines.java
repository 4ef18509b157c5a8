package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Keys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the {@link Baseline}s of many nodes, by an index of each recipe's results. For one document
 * and one thread.
 */
final class Baselines {
  /** From an instance's id to its place in the two lists. */
  private record Index(LongIntMap places, IntList regions, IntList offsets) {}

  private final Document document;
  private final Map<Integer, Index> byRecipe = new HashMap<>();

  Baselines(Document document) {
    this.document = document;
  }

  Baseline of(int node) {
    int maker = Recipes.maker(document, node);
    if (maker < 0) {
      return Baseline.of(document, node, null);
    }
    Index index = byRecipe.computeIfAbsent(maker, this::index);
    int place =
        index.places.get(Keys.placeOf(document.key(document.whole(node)), document.key(maker)));
    return Baseline.of(
        document,
        node,
        place < 0
            ? null
            : Recipes.results(document, maker)
                .get(index.regions.get(place))
                .at(index.offsets.get(place)));
  }

  private Index index(int maker) {
    Index index =
        new Index(
            new LongIntMap(document.nodes().children(maker).size()), new IntList(), new IntList());
    List<Region> regions = Recipes.results(document, maker);
    IntStream.range(0, regions.size())
        .forEach(region ->
            regions
                .get(region)
                .offsets()
                .forEach(offset -> {
                  index.places.put(regions.get(region).idAt(offset), index.offsets.size());
                  index.regions.add(region);
                  index.offsets.add(offset);
                }));
    return index;
  }
}
