package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.conflict.ConflictSummary;
import dev.diorama.editor.value.JsonPatch;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.RowLists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the records of two branches by key and member. The result always opens: where they
 * conflict it has ours, or whichever side deletes nothing, and a {@link Conflict} with both.
 */
final class RecordMerger {
  /** Members in which ours wins unsaid, since they are nobody's work. */
  private static final Set<String> INCIDENTAL =
      Set.of(
          ProjectText.ORDER,
          ProjectText.OF,
          ProjectText.PART,
          ProjectText.SCENES,
          ProjectText.SHOWN_SCENE,
          Origins.OF_MODEL.member(),
          Origins.OF_PREFAB.member());

  /** The types of records that change only by trimming. Two trimmings do not fit together. */
  private static final Set<String> TRIMMED =
      Set.of(EntityType.of(Kind.VIEW).name(), EntityType.of(Kind.ACCESSOR).name());

  private static final List<String> SOURCE_HASH = List.of(Library.RECIPE_SOURCE.member(), "hash");

  /**
   * The base of an instance that both sides have taken out of its recipe. A side with no rotation,
   * say, may have changed it.
   */
  private static final JsonObject UNKNOWN_TRANSFORM =
      JsonObject.of(
          GltfComponents.TRANSFORM.stream()
              .collect(Collectors.toMap(Component::member, _ -> Json.of("unknown"))));

  private final RecordSet base;
  private final RecordSet ours;
  private final RecordSet theirs;
  private final boolean hasBase;
  private final RecordSet merged = new RecordSet();
  private final Map<Long, Conflict> conflicts = new LinkedHashMap<>();

  /** The records that a side has changed or added. */
  private final List<String> changed = new ArrayList<>();

  /** The records that a side had deleted, and that are back. */
  private final Set<String> restored = new LinkedHashSet<>();

  /** Without a base, every difference within a record is a conflict. */
  RecordMerger(@Nullable RecordSet base, RecordSet ours, RecordSet theirs) {
    this.base = Objects.requireNonNullElseGet(base, RecordSet::new);
    this.ours = ours;
    this.theirs = theirs;
    hasBase = base != null;
    ours.items().forEach(item -> merge(item.name()));
    theirs.items().stream()
        .filter(item -> ours.get(item.name()) == null)
        .forEach(item -> merge(item.name()));
    restoreWhatIsUsed();
    List.copyOf(changed).forEach(this::restoreErasedParent);
    breakLoops();
    List.copyOf(restored).stream().filter(this::isTopmost).forEach(this::noteDeletion);
    conflicts.forEach(this::store);
    merged.addRemoved(ours);
    merged.addRemoved(theirs);
  }

  RecordSet merged() {
    return merged;
  }

  List<ConflictSummary> conflicts() {
    return conflicts.entrySet().stream()
        .map(each ->
            ConflictSummary.of(Keys.text(each.getKey()), -1, each.getValue(), merged::nameOf))
        .toList();
  }

  /** Those whose blobs one side has removed. */
  List<RecordSet.Item> restored() {
    return restored.stream().map(name -> Objects.requireNonNull(merged.get(name))).toList();
  }

  private static boolean same(RecordSet.@Nullable Item a, RecordSet.@Nullable Item b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.text().equals(b.text()) || a.members().equals(b.members());
  }

  private void merge(String name) {
    RecordSet.Item old = base.get(name);
    RecordSet.Item own = ours.get(name);
    RecordSet.Item other = theirs.get(name);
    RecordSet.Item any = Objects.requireNonNull(own != null ? own : other);
    boolean oursChanged = !same(old, own);
    boolean theirsChanged = !same(old, other);
    if (oursChanged || theirsChanged) {
      changed.add(name);
    }
    boolean isDeleted =
        (own == null || other == null)
            && (old != null || (!hasBase && (own == null ? ours : theirs).wasRemoved(name)));
    if (old != null && TRIMMED.contains(any.type())) {
      if (!isDeleted) {
        merged.put(same(own, other) ? any : old);
      }
    } else if (isDeleted && (!hasBase || (oursChanged && theirsChanged)) && !isOverride(any)) {
      restore(any);
    } else if (oursChanged && theirsChanged && !same(own, other)) {
      boolean areBothDetached =
          old == null && Stream.of(own, other).allMatch(RecordMerger::isWholeNode);
      mergeMembers(
          any,
          areBothDetached ? UNKNOWN_TRANSFORM : members(old, any),
          members(own, any),
          members(other, any));
    } else {
      Optional.ofNullable(theirsChanged ? other : own).ifPresent(merged::put);
    }
  }

  /** A part or an instance is there with no record, which only says how it differs. */
  private static boolean isOverride(RecordSet.Item item) {
    return item.members().has(ProjectText.OF);
  }

  private static boolean isWholeNode(RecordSet.@Nullable Item item) {
    return item != null && item.type().equals(EntityType.NODE.name()) && !isOverride(item);
  }

  private static JsonObject members(RecordSet.@Nullable Item item, RecordSet.Item other) {
    return item != null
        ? item.members()
        : JsonObject.EMPTY
            .with(ProjectText.OF, other.members().get(ProjectText.OF))
            .with(ProjectText.PART, other.members().get(ProjectText.PART));
  }

  private void mergeMembers(RecordSet.Item item, JsonObject old, JsonObject own, JsonObject other) {
    String deleted = Flag.DELETED.member();
    if (own.has(deleted) != other.has(deleted) && !old.has(deleted)) {
      merged.put(RecordSet.Item.of(item.type(), item.name(), own.has(deleted) ? other : own));
      noteDeletion(item, own.has(deleted));
      return;
    }
    boolean isSetting = item.key() == 0;
    UnaryOperator<JsonObject> plain =
        json ->
            isSetting && json.get(ProjectText.VALUE) == Json.Literal.NULL ? JsonObject.EMPTY : json;
    Json forOurs = JsonMerge.merge(plain.apply(old), plain.apply(own), plain.apply(other), false);
    Json forTheirs = JsonMerge.merge(plain.apply(old), plain.apply(other), plain.apply(own), false);
    JsonObject result = forOurs instanceof JsonObject object ? object : JsonObject.EMPTY;
    if (JsonPatch.at(result, SOURCE_HASH) != null
        && !Objects.equals(
            JsonPatch.at(result, SOURCE_HASH), JsonPatch.at(forTheirs, SOURCE_HASH))) {
      // Both have reloaded the source. It now counts as changed, whichever content is chosen.
      result = result.withAt(String.join("/", SOURCE_HASH), Json.of(""));
    }
    merged.put(
        RecordSet.Item.of(
            item.type(),
            item.name(),
            isSetting && result.isEmpty()
                ? result.with(ProjectText.VALUE, Json.Literal.NULL)
                : result));
    Json ourSide = hasBase ? forOurs : plain.apply(own);
    Json theirSide = hasBase ? forTheirs : plain.apply(other);
    for (List<String> path :
        JsonMerge.differences(
            Objects.requireNonNullElse(ourSide, JsonObject.EMPTY),
            Objects.requireNonNullElse(theirSide, JsonObject.EMPTY),
            false)) {
      if (!path.isEmpty()
          && !path.equals(SOURCE_HASH)
          && !INCIDENTAL.contains(isSetting ? item.name() : path.getFirst())) {
        note(
            item,
            path,
            Conflict.Version.of(JsonPatch.at(ourSide, path)),
            Conflict.Version.of(JsonPatch.at(theirSide, path)));
      }
    }
  }

  private void note(
      RecordSet.Item item, List<String> path, Conflict.Version own, Conflict.Version other) {
    conflicts.put(
        Conflict.key(item.name(), path),
        new Conflict(
            item.type(), item.name(), path, own, other, new RowLists(Map.of()), List.of()));
  }

  private void restore(RecordSet.Item item) {
    merged.put(item);
    restored.add(item.name());
    changed.add(item.name());
  }

  /**
   * Whatever one side has deleted comes back if the other's changes name it, and a library model
   * comes back whole.
   */
  private void restoreWhatIsUsed() {
    Map<String, List<RecordSet.Item>> deletedChildren =
        base.items().stream()
            .filter(item -> merged.get(item.name()) == null)
            .collect(Collectors.groupingBy(item -> item.members().text(ProjectText.PARENT)));
    conflicts.values().forEach(conflict -> keysOf(conflict).forEach(this::restoreNamed));
    for (int next = 0; next < changed.size() && !deletedChildren.isEmpty(); next++) {
      RecordSet.Item item = merged.get(changed.get(next));
      if (item != null) {
        item.keys().filter(key -> !isNamedByDeleter(item, key)).forEach(this::restoreNamed);
        if (restored.contains(item.name()) && isInTemplate(item)) {
          deletedChildren
              .getOrDefault(item.name(), List.of())
              .forEach(child -> restoreNamed(child.name()));
        }
      }
    }
  }

  /** A part or an instance is deleted by its record, and not by the lack of one. */
  private void restoreErasedParent(String name) {
    RecordSet.Item item = merged.get(name);
    RecordSet.Item parent = item == null || isErased(item) ? null : merged.get(parent(item));
    if (parent != null && isErased(parent)) {
      boolean byOurs = isErased(ours.get(parent.name()));
      RecordSet.Item kept = (byOurs ? theirs : ours).get(parent.name());
      merged.put(
          RecordSet.Item.of(
              parent.type(), parent.name(), members(kept, parent).without(Flag.DELETED.member())));
      noteDeletion(parent, byOurs);
    }
  }

  private static boolean isErased(RecordSet.@Nullable Item item) {
    return item != null && item.members().get(Flag.DELETED.member()) == Json.Literal.TRUE;
  }

  /**
   * A node that was deleted, or a texture that was unloaded, keeps its name wherever it was used.
   */
  private boolean isNamedByDeleter(RecordSet.Item user, String key) {
    RecordSet.Item kept = (ours.get(key) == null ? ours : theirs).get(user.name());
    return merged.get(key) == null && kept != null && kept.keys().anyMatch(key::equals);
  }

  private void restoreNamed(String key) {
    RecordSet.Item old = base.get(key);
    if (old != null && merged.get(key) == null && !isOverride(old)) {
      restore(old);
    }
  }

  private boolean isInTemplate(RecordSet.Item item) {
    RecordSet.Item above = item;
    for (int steps = 0; above != null && steps < base.items().size(); steps++) {
      JsonObject members = above.members();
      if (members.has(Flag.TEMPLATE.member())) {
        return true;
      }
      above = base.get(members.text(ProjectText.PARENT));
    }
    return false;
  }

  /**
   * Only what users delete themselves is theirs to decide on. A mesh or a material goes with its
   * last user, unasked.
   */
  private boolean isTopmost(String name) {
    RecordSet.Item item = Objects.requireNonNull(merged.get(name));
    return Stream.of(EntityType.NODE, EntityType.IMAGE, EntityType.PRESET)
            .anyMatch(type -> type.name().equals(item.type()))
        && !restored.contains(item.members().text(ProjectText.PARENT));
  }

  private void noteDeletion(String name) {
    noteDeletion(Objects.requireNonNull(merged.get(name)), ours.get(name) == null);
  }

  private void noteDeletion(RecordSet.Item item, boolean byOurs) {
    note(
        item,
        List.of(),
        byOurs ? Conflict.Version.ABSENT : Conflict.Version.KEPT,
        byOurs ? Conflict.Version.KEPT : Conflict.Version.ABSENT);
  }

  /** Where each side has put one node under the other, ours wins. */
  private void breakLoops() {
    for (String name : changed) {
      RecordSet.Item item = merged.get(name);
      RecordSet.Item own = ours.get(name);
      if (item != null
          && own != null
          && !same(item, own)
          && !parent(item).equals(parent(own))
          && isUnderItself(item)) {
        Json ourParent = own.members().get(ProjectText.PARENT);
        note(
            item,
            List.of(ProjectText.PARENT),
            Conflict.Version.of(ourParent),
            Conflict.Version.of(Json.of(parent(item))));
        merged.put(own);
      }
    }
  }

  private static String parent(RecordSet.Item item) {
    return item.members().text(ProjectText.PARENT);
  }

  private boolean isUnderItself(RecordSet.Item item) {
    Set<String> seen = new HashSet<>();
    RecordSet.Item above = merged.get(parent(item));
    while (above != null && seen.add(above.name())) {
      above = merged.get(parent(above));
    }
    return seen.contains(item.name());
  }

  private static RecordSet.Item sides(Conflict conflict) {
    return new RecordSet.Item(
        "",
        "",
        Blob.of(
            JsonText.write(
                Json.array(
                    Stream.concat(
                        conflict.ours().value().stream(), conflict.theirs().value().stream())))));
  }

  private static Stream<String> keysOf(Conflict conflict) {
    return sides(conflict).keys();
  }

  /** Gives it a record, which names all that either side needs. */
  private void store(long key, Conflict conflict) {
    Map<String, List<Json>> needs =
        keysOf(conflict)
            .distinct()
            .flatMap(name -> Stream.ofNullable(merged.get(name)))
            .collect(
                Collectors.groupingBy(
                    RecordSet.Item::type,
                    TreeMap::new,
                    Collectors.mapping(item -> Json.of(item.name()), Collectors.toList())));
    JsonObject json =
        RecordType.of(Conflict.class)
            .write(conflict, Naming.NONE)
            .update(
                "needs",
                _ ->
                    JsonObject.of(
                        List.copyOf(needs.keySet()),
                        needs.values().stream().<Json>map(Json.Array::new).toList()));
    // The other hashes are those of source files.
    boolean namesBlobs =
        conflict.path().stream()
            .noneMatch(step ->
                step.equals(Library.DEFINITION.member())
                    || step.equals(Library.IMAGE_SOURCE.member()));
    List<Json> blobs =
        RecordSet.hashes(sides(conflict).text())
            .filter(_ -> namesBlobs)
            .distinct()
            .<Json>map(Json::of)
            .toList();
    merged.put(
        RecordSet.Item.of(
            EntityType.CONFLICT.name(),
            Keys.text(key),
            JsonObject.EMPTY
                .with(ProjectText.ORDER, 0)
                .with(
                    Conflict.COMPONENT.member(),
                    json.with("blobs", blobs.isEmpty() ? null : new Json.Array(blobs)))));
  }
}
