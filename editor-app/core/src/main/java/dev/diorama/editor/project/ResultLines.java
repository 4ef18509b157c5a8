package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Zstandard;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Region;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Ref;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the recipes last made, as a line of JSON for each region. It lies apart from the text, since
 * it changes with any input. Two branches' lines can simply be put together: opening keeps what
 * still fits, and makes the rest again.
 */
final class ResultLines {
  /**
   * The id of a region of the instances that the user has changed. They can then outlast a branch
   * in which they ceased to be.
   */
  static final long CHANGED = -2;

  private static final String INLINE = "zstd:";

  private record Line(@Ref int of, Region region) {}

  private ResultLines() {}

  /** By each recipe's group, its regions. */
  static List<Blob> write(Map<Integer, List<Region>> regions, Naming naming) {
    return regions.entrySet().stream()
        .flatMap(each -> each.getValue().stream().map(region -> new Line(each.getKey(), region)))
        .toList()
        .parallelStream()
        .map(line -> Blob.of(RecordType.of(Line.class).write(line, naming) + "\n"))
        .toList();
  }

  static Json inline(Blob bytes) {
    return Json.of(
        INLINE + Base64.getEncoder().encodeToString(Zstandard.compress(bytes).toArray()));
  }

  /** Empty if the name is a hash. */
  static Optional<Blob> inlined(String name) {
    if (!name.startsWith(INLINE)) {
      return Optional.empty();
    }
    try (InputStream in =
        Zstandard.stream(Blob.of(Base64.getDecoder().decode(name.substring(INLINE.length()))))) {
      return Optional.of(Blob.of(in.readAllBytes()));
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal("a recipe's results are damaged.", e);
    }
  }

  /** A line that cannot be read is passed over, and its region made again. */
  static Map<Integer, List<Region>> read(Blob text, Naming naming) {
    Map<Integer, List<Region>> regions = new LinkedHashMap<>();
    for (Blob line : split(text)) {
      try {
        Line read = RecordType.of(Line.class).read(JsonCursor.of("", JsonText.parse(line)), naming);
        regions.computeIfAbsent(read.of(), _ -> new ArrayList<>()).add(read.region());
      } catch (Refusal | Naming.MissingBlob _) {
        // It is derived, and so no loss.
      }
    }
    regions.replaceAll((_, all) -> distinct(all));
    return regions;
  }

  /** Each with its line end. */
  static List<Blob> split(Blob text) {
    List<Blob> lines = new ArrayList<>();
    ByteBuffer bytes = text.buffer();
    for (int at = 0, start = 0; at < bytes.limit(); at++) {
      if (bytes.get(at) == '\n') {
        lines.add(text.slice(start, at + 1 - start));
        start = at + 1;
      }
    }
    return lines;
  }

  /**
   * With each instance once. What is left of a region that overlaps another goes into one that fits
   * no inputs.
   */
  private static List<Region> distinct(List<Region> all) {
    LongIntMap seen = new LongIntMap(0);
    Set<Long> ids = new HashSet<>();
    List<Region> whole = new ArrayList<>();
    List<Instance> rest = new ArrayList<>();
    for (Region region :
        all.stream().sorted(Comparator.comparing(each -> each.id() == CHANGED)).toList()) {
      if (region.id() != CHANGED
          && region.ids().allMatch(id -> seen.get(id) < 0)
          && ids.add(region.id())) {
        whole.add(region);
      } else {
        region.forEach(instance -> {
          if (seen.get(instance.id()) < 0) {
            rest.add(instance);
          }
        });
      }
      region.ids().forEach(id -> seen.put(id, 0));
    }
    if (!rest.isEmpty()) {
      whole.add(Region.of(CHANGED, 0, rest));
    }
    return whole;
  }
}
