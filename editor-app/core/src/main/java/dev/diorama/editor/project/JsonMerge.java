package dev.diorama.editor.project;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.value.UnionType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of JSON, in which null stands for nothing there: objects by member, and lists
 * by element. Where both sides have changed one value, ours wins. So merging both ways round shows
 * the conflicts.
 */
final class JsonMerge {
  private JsonMerge() {}

  /**
   * The places where two values differ.
   *
   * @param isSparse whether an object that is absent counts as an empty one. Else it is absent as a
   *     whole.
   */
  static List<List<String>> differences(@Nullable Json a, @Nullable Json b, boolean isSparse) {
    if (Objects.equals(a, b)) {
      return List.of();
    }
    if (!areMergeable(null, a, b, isSparse)) {
      return List.of(List.of());
    }
    return keys(object(a), object(b))
        .flatMap(key ->
            differences(object(a).get(key), object(b).get(key), isSparse || isPatch(key)).stream()
                .map(path -> Stream.concat(Stream.of(key), path.stream()).toList()))
        .toList();
  }

  static @Nullable Json merge(
      @Nullable Json base, @Nullable Json ours, @Nullable Json theirs, boolean isSparse) {
    if (Objects.equals(base, ours)) {
      return theirs;
    }
    if (Objects.equals(base, theirs) || Objects.equals(ours, theirs)) {
      return ours;
    }
    if (areMergeable(base, ours, theirs, isSparse)) {
      Map<String, Json> members = new LinkedHashMap<>();
      keys(object(ours), object(theirs))
          .forEach(key ->
              members.compute(
                  key,
                  (_, _) ->
                      merge(
                          object(base).get(key),
                          object(ours).get(key),
                          object(theirs).get(key),
                          isSparse || isPatch(key))));
      return members.isEmpty() ? null : JsonObject.of(members);
    }
    // A vector is one value, and so is a list of glTF's or in a property.
    if (!isSparse
        && Stream.of(base, ours, theirs)
            .allMatch(each ->
                each == null
                    || (each instanceof Json.Array(List<Json> items)
                        && items.stream().noneMatch(Json.Numeral.class::isInstance)))) {
      return new Json.Array(mergeLists(list(base), list(ours), list(theirs)));
    }
    return ours;
  }

  private static boolean isPatch(String member) {
    return member.equals(GltfComponents.MEMBERS.member()) || member.equals(Look.COMPONENT.member());
  }

  /** Objects are. Two layouts of a scatter that differ in their type are not. */
  private static boolean areMergeable(
      @Nullable Json base, @Nullable Json ours, @Nullable Json theirs, boolean isSparse) {
    return Stream.of(ours, theirs)
            .allMatch(each -> (isSparse && each == null) || each instanceof JsonObject)
        && Stream.of(base, ours, theirs)
                .map(each -> object(each).text(UnionType.TAG))
                .filter(type -> !type.isEmpty())
                .distinct()
                .count()
            <= 1;
  }

  private static JsonObject object(@Nullable Json json) {
    return json instanceof JsonObject object ? object : JsonObject.EMPTY;
  }

  private static List<Json> list(@Nullable Json json) {
    return json instanceof Json.Array array ? array.items() : List.of();
  }

  private static Stream<String> keys(JsonObject a, JsonObject b) {
    return Stream.concat(a.keys().stream(), b.keys().stream()).distinct();
  }

  /** As diff3 does, run by run between the elements that both have kept. */
  private static List<Json> mergeLists(List<Json> base, List<Json> ours, List<Json> theirs) {
    int[] inOurs = places(base, ours);
    int[] inTheirs = places(base, theirs);
    List<Json> merged = new ArrayList<>();
    for (int at = 0, from = 0, fromOurs = 0, fromTheirs = 0; at <= base.size(); at++) {
      if (inOurs[at] >= 0 && inTheirs[at] >= 0) {
        merged.addAll(
            mergeRun(
                base.subList(from, at),
                ours.subList(fromOurs, inOurs[at]),
                theirs.subList(fromTheirs, inTheirs[at])));
        merged.addAll(base.subList(at, Math.min(at + 1, base.size())));
        from = at + 1;
        fromOurs = inOurs[at] + 1;
        fromTheirs = inTheirs[at] + 1;
      }
    }
    return merged;
  }

  /**
   * For each element of the base, and for its end, the place in the other list; -1 if it is gone.
   * The places rise.
   */
  private static int[] places(List<Json> base, List<Json> other) {
    Map<Json, NavigableSet<Integer>> all = new HashMap<>();
    for (int at = 0; at < other.size(); at++) {
      all.computeIfAbsent(other.get(at), _ -> new TreeSet<>()).add(at);
    }
    int[] places = new int[base.size() + 1];
    for (int at = 0, last = -1; at < base.size(); at++) {
      places[at] =
          Objects.requireNonNullElse(
              all.getOrDefault(base.get(at), Collections.emptyNavigableSet()).higher(last), -1);
      last = Math.max(last, places[at]);
    }
    places[base.size()] = other.size();
    return places;
  }

  private static List<Json> mergeRun(List<Json> base, List<Json> ours, List<Json> theirs) {
    if (ours.equals(theirs)) {
      return ours;
    }
    if (ours.size() == base.size() && theirs.size() == base.size()) {
      return IntStream.range(0, base.size())
          .mapToObj(at ->
              Objects.requireNonNullElse(
                  merge(base.get(at), ours.get(at), theirs.get(at), false), JsonObject.EMPTY))
          .toList();
    }
    Set<Json> old = Set.copyOf(base);
    Set<Json> inOurs = Set.copyOf(ours);
    Set<Json> inTheirs = Set.copyOf(theirs);
    boolean bothReplaced =
        base.stream().anyMatch(each -> !inOurs.contains(each) && !inTheirs.contains(each))
            && !old.containsAll(ours)
            && !old.containsAll(theirs);
    if (bothReplaced) {
      return ours;
    }
    // Which side comes first must not depend on which is ours.
    boolean oursFirst =
        JsonText.write(new Json.Array(ours)).compareTo(JsonText.write(new Json.Array(theirs))) < 0;
    return Stream.concat((oursFirst ? ours : theirs).stream(), (oursFirst ? theirs : ours).stream())
        .filter(each -> !old.contains(each) || (inOurs.contains(each) && inTheirs.contains(each)))
        .distinct()
        .toList();
  }
}
