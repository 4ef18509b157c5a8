package dev.diorama.editor.project;

import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.conflict.RecordDescriber;
import dev.diorama.editor.value.JsonPatch;
import dev.diorama.editor.value.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has changed between two versions of a project, in users' words. */
public final class ProjectDiff {
  /** The types of record that users know by name. */
  private static final Map<String, String> NOUNS =
      Map.of(
          "node",
          "",
          "image",
          "texture ",
          "material",
          "material ",
          "preset",
          "preset ",
          "scene",
          "scene ",
          "light",
          "",
          "camera",
          "",
          "conflict",
          "");

  private static final Set<String> UNSAID =
      Set.of(
          ProjectText.OF,
          ProjectText.PART,
          Flag.REPARENTED.member(),
          Flag.RESHAPED.member(),
          Origins.OF_MODEL.member(),
          Origins.OF_PREFAB.member(),
          Library.IMPORTED.member(),
          Library.AS_READ.member(),
          Library.IMAGE_SOURCE.member());

  private final RecordSet before;
  private final RecordSet after;
  private final List<String> lines = new ArrayList<>();

  private boolean hasOtherChanges;

  private ProjectDiff(RecordSet before, RecordSet after) {
    this.before = before;
    this.after = after;
  }

  /** A line for each change; none if they are the same. */
  public static List<String> between(Path old, Path fresh, ReadAccess access) {
    try (Revision a = Revision.of(old, access);
        Revision b = Revision.of(fresh, access)) {
      ProjectDiff diff = new ProjectDiff(a.records(), b.records());
      diff.listMissing(b.records(), a.records(), "added");
      diff.listMissing(a.records(), b.records(), "deleted");
      Stream.concat(
              b.records().items().stream(),
              a.records().items().stream().filter(item -> b.records().get(item.name()) == null))
          .forEach(diff::compare);
      return diff.lines.isEmpty() && diff.hasOtherChanges
          ? List.of("changed meshes, animations or other data")
          : diff.lines;
    }
  }

  /** What has come or gone with its parent is only counted. */
  private void listMissing(RecordSet in, RecordSet from, String verb) {
    Map<String, String> parents = new LinkedHashMap<>();
    for (RecordSet.Item item : in.items()) {
      if (from.get(item.name()) == null && item.key() != 0) {
        hasOtherChanges = true;
        if (NOUNS.containsKey(item.type())
            && !item.isAttachment()
            && !item.members().has(ProjectText.OF)) {
          parents.put(item.name(), item.members().text(ProjectText.PARENT));
        }
      }
    }
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String name : parents.keySet()) {
      String top = name;
      for (int steps = 0;
          parents.containsKey(parents.get(top)) && steps < parents.size();
          steps++) {
        top = Objects.requireNonNull(parents.get(top));
      }
      counts.merge(top, 1, Integer::sum);
    }
    counts.forEach((name, count) ->
        lines.add(verb + " " + whole(in, Objects.requireNonNull(in.get(name)), count - 1)));
  }

  private String whole(RecordSet set, RecordSet.Item item, int descendants) {
    JsonObject members = item.members();
    if (members.has(Library.DEFINITION.member())) {
      return "model " + set.nameOf(item.name());
    }
    if (item.type().equals(EntityType.CONFLICT.name())) {
      return "a conflict about "
          + set.nameOf(members.object(Conflict.COMPONENT.member()).text("of"));
    }
    String model =
        members.has(ProjectText.MODEL)
            ? " (%s)".formatted(set.nameOf(members.text(ProjectText.MODEL)))
            : "";
    String place = members.has("position") ? " at " + value(List.of("position"), members) : "";
    return NOUNS.get(item.type())
        + set.nameOf(item.name())
        + model
        + place
        + (descendants == 0
            ? ""
            : String.format(
                Locale.ROOT,
                ", with %,d %s under it",
                descendants,
                descendants == 1 ? "node" : "nodes"));
  }

  private void compare(RecordSet.Item item) {
    RecordSet.Item old = before.get(item.name());
    RecordSet.Item now = after.get(item.name());
    if (old != null && now != null && old.text().equals(now.text())) {
      return;
    }
    // An override's record comes and goes while its node stays.
    String owner = item.members().text(ProjectText.OF);
    if ((old == null || now == null)
        && (owner.isEmpty() || (before.get(owner) == null) != (after.get(owner) == null))) {
      return;
    }
    JsonObject was = members(old);
    JsonObject is = members(now);
    List<List<String>> paths = JsonMerge.differences(was, is, true);
    if (item.key() != 0 && !NOUNS.containsKey(item.type())) {
      hasOtherChanges |= !paths.isEmpty();
      return;
    }
    String subject =
        item.key() == 0 ? Spelling.words(item.name()) : NOUNS.get(item.type()) + name(item.name());
    if (was.has(Flag.DELETED.member()) != is.has(Flag.DELETED.member())) {
      lines.add((is.has(Flag.DELETED.member()) ? "deleted " : "brought back ") + subject);
      return;
    }
    paths.stream()
        .filter(path -> !path.isEmpty() && !UNSAID.contains(path.getFirst()))
        .map(path -> sentence(subject, path, was, is))
        .filter(line -> !line.isEmpty())
        .distinct()
        .forEach(lines::add);
  }

  private static JsonObject members(RecordSet.@Nullable Item item) {
    JsonObject members = item == null ? JsonObject.EMPTY : item.members();
    return members.get(ProjectText.VALUE) == Json.Literal.NULL ? JsonObject.EMPTY : members;
  }

  private String sentence(String subject, List<String> path, JsonObject was, JsonObject is) {
    boolean hadValue = JsonPatch.at(was, path) != null;
    String change =
        (hadValue ? "from %s ".formatted(value(path, was)) : "")
            + "to "
            + (JsonPatch.at(is, path) == null ? "its default" : value(path, is));
    String first = path.getFirst();
    if (first.equals(Library.DEFINITION.member())) {
      return "reloaded the model " + subject;
    }
    return switch (first) {
      case "name" ->
          hadValue ? "renamed %s to %s".formatted(was.text(first), subject) : "named " + subject;
      case "position" -> "moved %s %s".formatted(subject, change);
      case "rotation" -> "turned %s %s".formatted(subject, change);
      case "scale" -> "scaled %s %s".formatted(subject, change);
      case ProjectText.PARENT ->
          is.has(first)
              ? "put %s under %s".formatted(subject, value(path, is))
              : "took %s out of %s".formatted(subject, value(path, was));
      case ProjectText.ORDER ->
          was.text(ProjectText.PARENT).equals(is.text(ProjectText.PARENT))
              ? "reordered " + subject
              : "";
      default ->
          "changed %s%s %s"
              .formatted(
                  subject,
                  RecordDescriber.field(path).isEmpty() ? "" : ": " + RecordDescriber.field(path),
                  change);
    };
  }

  private String value(List<String> path, JsonObject members) {
    return RecordDescriber.value(path, JsonPatch.at(members, path), this::name);
  }

  private String name(String text) {
    return (after.get(text) != null ? after : before).nameOf(text);
  }
}
