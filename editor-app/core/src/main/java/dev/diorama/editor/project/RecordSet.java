package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.recipe.Baseline;
import dev.diorama.editor.value.Naming;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * The records of a stored text, each as its text, for comparing and merging without building a
 * document.
 */
final class RecordSet {
  /**
   * One record, from its opening brace to its closing one.
   *
   * @param name its key, or a setting's name
   */
  record Item(String type, String name, Blob text) {
    static Item of(String type, String name, JsonObject members) {
      List<Component<?>> components =
          EntityType.named(type).map(FeatureRegistry::components).orElse(List.of());
      List<String> order =
          Stream.concat(
                  Stream.of(
                      ProjectText.OF,
                      ProjectText.PART,
                      ProjectText.PARENT,
                      Flag.TEMPLATE.member(),
                      ProjectText.SCENES,
                      ProjectText.ORDER,
                      ProjectText.MODEL,
                      Flag.DELETED.member()),
                  Stream.concat(components.stream().filter(Baseline::isValue), components.stream())
                      .map(Component::member))
              .toList();
      Blob text =
          RecordWriter.text(
              Naming.NONE,
              0,
              out -> {
                out.head(type, name);
                members.keys().stream()
                    .sorted(Comparator.comparingInt(order::indexOf))
                    .forEach(member ->
                        out.value(
                            member,
                            Objects.requireNonNull(members.get(member)),
                            components.stream()
                                .anyMatch(each ->
                                    each.member().equals(member) && each.isStoredByLines())));
                out.end();
              });
      return new Item(type, name, text.slice(0, text.size() - RecordWriter.SEPARATOR.length()));
    }

    long key() {
      return Keys.parse(name);
    }

    /** All but the first, which has its name. */
    JsonObject members() {
      return ((JsonObject) JsonText.parse(text)).without(type);
    }

    /** A light or a camera, which users know by its node. */
    boolean isAttachment() {
      return type.equals(EntityType.of(Kind.LIGHT).name())
          || type.equals(EntityType.of(Kind.CAMERA).name());
    }

    /** The keys that it names, and its own. */
    Stream<String> keys() {
      return quoted(KEY, text);
    }
  }

  private static final Pattern KEY = Pattern.compile("(?<=[\"/])\\p{XDigit}{16}(?=[\"/])");
  private static final Pattern HASH = Pattern.compile("(?<=\")\\p{XDigit}{64}(?=\")");

  private final Map<String, Item> items = new LinkedHashMap<>();
  private final Map<String, Item> removed = new HashMap<>();
  private final Map<String, String> holders = new HashMap<>();

  /** An empty text has no records. */
  static RecordSet of(Blob given) {
    RecordSet set = new RecordSet();
    Blob text = normalised(given);
    return text.size() == 0
        ? set
        : JsonText.parse(
            text,
            in -> {
              ProjectText.forEachRecord(in, () -> set.read(in, text));
              return set;
            });
  }

  /** Without a byte-order mark and carriage returns. */
  private static Blob normalised(Blob text) {
    String start = text.prefix(80).text();
    return start.startsWith("\uFEFF") || start.contains("\r")
        ? Blob.of(text.text().replaceFirst("^\uFEFF", "").replace("\r\n", "\n"))
        : text;
  }

  private void read(JsonParser in, Blob text) {
    int start = (int) in.currentTokenLocation().getByteOffset();
    String type = in.nextName();
    String name = type == null ? null : in.nextStringValue();
    if (type == null || name == null) {
      throw new Refusal("a record must begin with its type and its key.");
    }
    boolean isRemoved = false;
    for (String member = in.nextName(); member != null; member = in.nextName()) {
      isRemoved |= member.equals(ProjectText.REMOVED);
      in.nextToken();
      in.skipChildren();
    }
    Item item =
        new Item(
            type,
            name,
            text.slice(start, (int) in.currentTokenLocation().getByteOffset() + 1 - start));
    if ((isRemoved ? removed : items).put(name, item) != null && !isRemoved) {
      throw new Refusal("there is another %s with the key %s.".formatted(type, name));
    }
  }

  private static Stream<String> quoted(Pattern pattern, Blob text) {
    return pattern.matcher(text.text()).results().map(MatchResult::group);
  }

  /** The hashes in a text, among which are those of its blobs. */
  static Stream<String> hashes(Blob text) {
    return quoted(HASH, text);
  }

  @Nullable Item get(String name) {
    return items.get(name);
  }

  Collection<Item> items() {
    return items.values();
  }

  boolean wasRemoved(String name) {
    return removed.containsKey(name);
  }

  void put(Item item) {
    items.put(item.name(), item);
  }

  /** Takes over the other's removed records. */
  void addRemoved(RecordSet other) {
    removed.putAll(other.removed);
  }

  /** What a key stands for, in users' words; any other text as it is. */
  String nameOf(String text) {
    Item item = Keys.parse(text) == 0 ? null : items.get(text);
    if (item == null) {
      return text;
    }
    if (item.isAttachment()) {
      return "the %s of %s".formatted(item.type(), holder(text).map(this::nameOf).orElse("a node"));
    }
    JsonObject members = item.members();
    Optional<String> own =
        Stream.of(
                members.object(Library.DEFINITION.member()),
                members,
                members.object("gltf"),
                members.object(Preset.COMPONENT.member()))
            .map(each -> each.text("name"))
            .filter(name -> !name.isEmpty())
            .findFirst();
    String owner = members.text(ProjectText.OF);
    if (own.isPresent() || owner.isEmpty() || owner.equals(text)) {
      return own.orElse("%s %s".formatted(item.type(), text));
    }
    String whole =
        items.containsKey(owner)
                && !Objects.requireNonNull(items.get(owner)).members().has(ProjectText.PART)
            ? nameOf(owner)
            : "an instance";
    return members.has(ProjectText.PART)
        ? whole + "/" + nameOf(members.text(ProjectText.PART))
        : "instance %s of %s".formatted(text.substring(0, 6), whole);
  }

  /** The first node that has a light or a camera. */
  private Optional<String> holder(String key) {
    if (holders.isEmpty()) {
      items.values().stream()
          .filter(item -> item.type().equals(EntityType.NODE.name()))
          .forEach(node ->
              node.keys()
                  .flatMap(named -> Stream.ofNullable(items.get(named)))
                  .filter(Item::isAttachment)
                  .forEach(held -> holders.putIfAbsent(held.name(), node.name())));
    }
    return Optional.ofNullable(holders.get(key));
  }

  /** The settings as they came, and then all else in the order of the keys. */
  Blob text() {
    return RecordWriter.text(
        Naming.NONE,
        -1,
        out -> {
          out.start();
          Stream.concat(
                  items.values().stream(),
                  removed.values().stream().filter(item -> !items.containsKey(item.name())))
              .map(item -> Map.entry(item.key(), item.text()))
              .sorted(Map.Entry.comparingByKey(Long::compareUnsigned))
              .forEach(item -> out.copy(item.getKey(), item.getValue()));
          out.finish();
        });
  }
}
