package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.value.JsonPatch;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

/**
 * The layout of the stored text. It is one JSON array, in which a record has a line for its key, a
 * line for all else, and an empty line. So a change to a record touches no line beside another's.
 */
final class RecordWriter {
  /** What follows a record. */
  static final String SEPARATOR = ",\n\n";

  private static final byte[] HEX_DIGITS = Blob.of("0123456789abcdef").toArray();
  private static final SerializedString AFTER_KEY = new SerializedString(",\n");
  private static final SerializedString AFTER_RECORD = new SerializedString("}" + SEPARATOR);

  /** What a million records repeat is encoded once. */
  private final Map<String, SerializedString> heads = new HashMap<>();

  private final Map<String, SerializedString> names = new HashMap<>();

  private final IdentityHashMap<Component<?>, IntConsumer> members = new IdentityHashMap<>();
  private final byte[] digits = new byte[16];
  private final JsonGenerator out;
  private final Naming naming;

  private final IdentityHashMap<Object, Function<Object, String>> patches = new IdentityHashMap<>();
  private int section;
  private boolean isEmpty;

  private RecordWriter(JsonGenerator out, Naming naming, int section) {
    this.out = out;
    this.naming = naming;
    this.section = section;
  }

  /** Some of a text. {@code section} is the last that began before it, or -1. */
  static void write(OutputStream stream, Naming naming, int section, Consumer<RecordWriter> content)
      throws IOException {
    JsonText.write(stream, out -> content.accept(new RecordWriter(out, naming, section)));
  }

  static Blob text(Naming naming, int section, Consumer<RecordWriter> content) {
    return Blob.collect(stream -> write(stream, naming, section, content));
  }

  void start() {
    out.writeRaw("[" + ProjectText.header() + SEPARATOR);
  }

  void setting(String name, Json value) {
    head(ProjectText.SETTING, name);
    value(ProjectText.VALUE, value);
    end();
  }

  void begin(String type, long key) {
    beginSectionsTo(ProjectText.section(key));
    out.writeRaw(heads.computeIfAbsent(type, name -> new SerializedString("{\"" + name + "\":")));
    writeKey(key);
    out.writeRaw(AFTER_KEY);
    isEmpty = true;
  }

  private void writeKey(long key) {
    for (int at = 0; at < digits.length; at++) {
      digits[at] = HEX_DIGITS[(int) (key >>> (4 * (digits.length - 1 - at))) & 0xf];
    }
    out.writeRawUTF8String(digits, 0, digits.length);
  }

  void head(String type, String name) {
    out.writeRaw("{\"");
    out.writeRaw(type);
    out.writeRaw("\":\"");
    out.writeRaw(name);
    out.writeRaw("\",\n");
    isEmpty = true;
  }

  private void beginSectionsTo(int last) {
    while (section < last) {
      out.writeRaw("\"%s\",\n".formatted(HexFormat.of().toHexDigits((byte) ++section)));
    }
  }

  private void name(String member) {
    name(names.computeIfAbsent(member, RecordWriter::encoded));
  }

  private static SerializedString encoded(String member) {
    return new SerializedString("\"" + member + "\":");
  }

  private void name(SerializedString encoded) {
    if (!isEmpty) {
      out.writeRaw(',');
    }
    out.writeRaw(encoded);
    isEmpty = false;
  }

  void value(String member, Json value) {
    name(member);
    JsonText.write(value, out);
  }

  void number(String member, double value) {
    name(member);
    JsonText.write(value, out);
  }

  void key(String member, long key) {
    name(member);
    writeKey(key);
  }

  /** The document must be the same in every call. */
  void component(Component<?> component, Document document, int row) {
    IntConsumer member = members.get(component);
    if (member == null) {
      member = memberWriter(component, document);
      members.put(component, member);
    }
    member.accept(row);
  }

  private IntConsumer memberWriter(Component<?> component, Document document) {
    SerializedString name = encoded(component.member());
    IntConsumer values = valueWriter(component, document);
    return row -> {
      name(name);
      if (component.has(document, row)) {
        values.accept(row);
      } else {
        out.writeNull();
      }
    };
  }

  /** A value that many rows share is turned into text once. */
  private <T> IntConsumer valueWriter(Component<T> component, Document document) {
    if (component.column(document) instanceof Column) {
      Function<T, String> texts =
          new IdentityMemo<>(
              value -> text(component.type().write(value, naming), component.isStoredByLines()));
      return row ->
          out.writeRawValue(texts.apply(Objects.requireNonNull(component.get(document, row))));
    }
    if (component.type() instanceof ReferenceType type) {
      IntMemo<SerializedString> keys =
          new IntMemo<>(target -> new SerializedString(JsonText.write(type.write(target, naming))));
      return row ->
          out.writeRawValue(
              keys.get((Integer) Objects.requireNonNull(component.get(document, row))));
    }
    return row -> component.write(document, row, out, naming);
  }

  /** A value as a {@link JsonPatch} on the one that it inherits. */
  @SuppressWarnings("unchecked")
  <T> void patch(Component<T> component, T inherited, T value) {
    name(component.member());
    out.writeRawValue(
        patches
            .computeIfAbsent(
                inherited,
                _ -> {
                  JsonObject from = (JsonObject) component.type().write(inherited, naming);
                  return new IdentityMemo<>(own ->
                      JsonPatch.between(from, (JsonObject) component.type().write((T) own, naming))
                          .toString());
                })
            .apply(value));
  }

  /** A member that has been read from another text. */
  void value(String member, Json value, boolean byLines) {
    name(member);
    out.writeRawValue(text(value, byLines));
  }

  private static String text(Json value, boolean byLines) {
    return byLines && value instanceof JsonObject object
        ? object.keys().stream()
            .map(key ->
                JsonText.write(Json.of(key))
                    + ":"
                    + JsonText.write(Objects.requireNonNull(object.get(key))))
            .collect(Collectors.joining(",\n\n", "{\n\n", "\n\n}"))
        : JsonText.write(value);
  }

  /** A whole record of another text, up to its closing brace. With the key 0 it is a setting. */
  void copy(long key, Blob record) {
    if (key != 0) {
      beginSectionsTo(ProjectText.section(key));
    }
    out.writeRaw(record.text());
    out.writeRaw(SEPARATOR);
  }

  static <T> Json json(Component<T> component, Document document, int row, Naming naming) {
    T value = component.get(document, row);
    return value == null ? Json.Literal.NULL : component.type().write(value, naming);
  }

  void end() {
    if (isEmpty) {
      value(ProjectText.ORDER, Json.Literal.NULL);
    }
    out.writeRaw(AFTER_RECORD);
  }

  void finish() {
    beginSectionsTo(ProjectText.SECTIONS - 1);
    out.writeRaw("\"" + ProjectText.END + "\"]\n");
  }
}
