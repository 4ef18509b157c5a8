package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.ValueType;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Parses a stored text, or a slice of one, in one pass. */
final class RecordReader {
  private final JsonParser in;
  private final StoredRecords records;

  private final IntConsumer parentReader = this::readParent;
  private final MemberDispatch<Runnable> types = new MemberDispatch<>(this::typeReader);

  private RecordReader(JsonParser in, Path folder, Function<String, Blob> blobs) {
    this.in = in;
    records = new StoredRecords(folder, blobs, () -> in.currentLocation().getLineNr());
  }

  /** It closes the text. Paths are read from {@code folder}. */
  static StoredRecords read(InputStream text, Path folder, Function<String, Blob> blobs) {
    return JsonText.parse(
        text,
        JsonText.Nesting.ANY,
        in -> {
          RecordReader reader = new RecordReader(in, folder, blobs);
          ProjectText.forEachRecord(in, reader::readRecord);
          return reader.records;
        });
  }

  private void readRecord() {
    Runnable reader = types.next(in);
    if (reader == null) {
      throw new Refusal("a record is empty.");
    }
    reader.run();
  }

  /** What reads a record whose first member has this name, from the token of its value. */
  private Runnable typeReader(String name) {
    if (name.equals(ProjectText.SETTING)) {
      return () -> readSetting(in.getString());
    }
    List<EntityType> stored =
        EntityType.ALL.stream().filter(type -> !type.equals(EntityType.SETTINGS)).toList();
    return new TypeReader(Spelling.require(name, "type of record", stored, EntityType::name));
  }

  private void readSetting(String name) {
    if (!ProjectText.VALUE.equals(in.nextName())) {
      throw new Refusal("a setting needs a value.");
    }
    boolean isNull = in.nextToken() == JsonToken.VALUE_NULL;
    if (!name.equals(ProjectText.DEFAULT_SCENE) && !name.equals(ProjectText.SHOWN_SCENE)) {
      records.rows(EntityType.SETTINGS).defined().set(0);
      componentReader(EntityType.SETTINGS, name).accept(0);
    } else if (!isNull) {
      records.sceneSettings.put(name, reference(EntityType.SCENE, name));
    }
    if (in.nextName() != null) {
      throw new Refusal("a setting has nothing but a value.");
    }
  }

  /** What reads a member of this name into a row, from the token of its value. */
  private IntConsumer memberReader(EntityType type, String name) {
    if (name.equals(ProjectText.ORDER)) {
      return row -> records.draft.setOrder(type, row, order());
    }
    if (!type.equals(EntityType.NODE)) {
      return componentReader(type, name);
    }
    StoredStructure structure = records.structure;
    return switch (name) {
      case ProjectText.PARENT -> parentReader;
      case ProjectText.OF -> linkReader(name, structure.owners);
      case ProjectText.PART -> linkReader(name, structure.parts);
      case ProjectText.MODEL ->
          node -> {
            structure.hasModel.set(node);
            structure.models.set(
                node, in.hasToken(JsonToken.VALUE_NULL) ? -1 : reference(EntityType.NODE, name));
          };
      case ProjectText.SCENES -> node -> structure.scenes.put(node, scenes());
      default -> componentReader(type, name);
    };
  }

  private IntConsumer linkReader(String name, IntColumn.Editor links) {
    return node -> links.set(node, reference(EntityType.NODE, name));
  }

  private IntConsumer componentReader(EntityType type, String name) {
    Component<?> component =
        Spelling.require(name, "member", FeatureRegistry.components(type), Component::member);
    BitSet given = records.rows(type).given(component);
    IntConsumer values = valueReader(component);
    return row -> {
      given.set(row);
      try {
        if (in.hasToken(JsonToken.VALUE_NULL)) {
          component.set(records.draft, row, null);
        } else {
          values.accept(row);
        }
      } catch (Naming.MissingBlob e) {
        records.damage.note(component, row, e);
      }
    };
  }

  @SuppressWarnings("unchecked")
  private <T> IntConsumer valueReader(Component<T> component) {
    if (component.entity().equals(EntityType.NODE)
        && component.column(Document.blank()) instanceof Column) {
      return new SharedValueReader<>(component);
    }
    if (component.type() instanceof ReferenceType rows) {
      EntityType target = EntityType.of(rows.kind());
      return row ->
          component.set(records.draft, row, (T) (Integer) reference(target, component.member()));
    }
    return row -> component.read(records.draft, row, in, records.naming);
  }

  private double order() {
    return in.currentToken().isNumeric()
        ? in.getDoubleValue()
        : JsonCursor.of(ProjectText.ORDER, JsonText.read(in)).precise(Double.NaN);
  }

  private int[] scenes() {
    return JsonCursor.of(ProjectText.SCENES, JsonText.read(in)).elements().stream()
        .mapToInt(scene -> records.refer(EntityType.SCENE, SimpleType.HEX.read(scene, Naming.NONE)))
        .toArray();
  }

  private int reference(EntityType type, String member) {
    return records.refer(type, key(member));
  }

  private long key(String member) {
    long key =
        in.currentToken() == JsonToken.VALUE_STRING
            ? Keys.parse(in.getStringCharacters(), in.getStringOffset(), in.getStringLength())
            : 0;
    if (key == 0) {
      throw JsonCursor.of(member, JsonText.read(in)).mustBe(ProjectText.KEY_SYNTAX);
    }
    return key;
  }

  private void readParent(int node) {
    records.structure.parents.set(node, reference(EntityType.NODE, ProjectText.PARENT));
  }

  /** Reads the records of one type. */
  private final class TypeReader implements Runnable {
    private final EntityType type;
    private final KeyedRows rows;
    private final MemberDispatch<IntConsumer> members;
    private final IntConsumer removal =
        _ -> {
          throw new Refusal("a record that is removed has nothing else.");
        };

    TypeReader(EntityType type) {
      this.type = type;
      rows = records.rows(type);
      members =
          new MemberDispatch<>(
              name -> name.equals(ProjectText.REMOVED) ? removal : memberReader(type, name));
    }

    /** From the key on. */
    @Override
    public void run() {
      long key = key(type.name());
      IntConsumer member = members.next(in);
      if (removal.equals(member) && in.hasToken(JsonToken.VALUE_TRUE) && in.nextName() == null) {
        return;
      }
      int parent = -1;
      if (parentReader.equals(member)) {
        // The parent gets its row before the child. An imported tree then lies in the order that a
        // document wants, and its columns need no copying.
        parent = reference(EntityType.NODE, ProjectText.PARENT);
        member = members.next(in);
      }
      int row = rows.define(key);
      if (parent >= 0) {
        records.structure.parents.set(row, parent);
      }
      for (; member != null; member = members.next(in)) {
        member.accept(row);
      }
    }
  }

  /** Equal values of a component become one object, as they were before the save. */
  private final class SharedValueReader<T> implements IntConsumer {
    private static final int MAX_SHARED = 1 << 14;

    private record Parsed<T>(Json json, T value) {}

    private final Component<T> component;
    private final ValueType<T> type;
    private final boolean isPatched;
    private final Map<Json, Parsed<T>> shared = new HashMap<>();
    private @Nullable Parsed<T> last;

    SharedValueReader(Component<T> component) {
      this.component = component;
      type = component.type();
      isPatched = ProjectText.isPatched(component);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void accept(int row) {
      Parsed<T> parsed = last;
      Json json = JsonText.read(in, parsed == null ? null : parsed.json);
      if (parsed == null || json != parsed.json) {
        if (shared.size() == MAX_SHARED) {
          shared.clear();
        }
        parsed =
            shared.computeIfAbsent(
                json,
                _ ->
                    new Parsed<>(
                        json, type.read(JsonCursor.of(component.member(), json), records.naming)));
        last = parsed;
      }
      if (isPatched) {
        records.patches.note(component, row, parsed.json);
      }
      component.set(records.draft, row, parsed.value);
    }
  }
}
