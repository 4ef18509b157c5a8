package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Look;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The words of the stored text that are no component's. */
final class ProjectText {
  static final String FORMAT = "diorama";
  static final int VERSION = 3;

  static final String SETTING = "setting";
  static final String VALUE = "value";
  static final String DEFAULT_SCENE = "defaultScene";
  static final String SHOWN_SCENE = "shownScene";

  static final String ORDER = "order";
  static final String PARENT = "parent";
  static final String SCENES = "scenes";
  static final String MODEL = "model";
  static final String OF = "of";
  static final String PART = "part";

  /** The last element, without which the text is cut short. */
  static final String END = "end";

  /**
   * The one member of a record that was there once. Git then merges its removal with a neighbour's.
   */
  static final String REMOVED = "removed";

  static final int SECTIONS = 256;

  /** For messages. */
  static final String KEY_SYNTAX = "a key of 16 hexadecimal digits";

  private ProjectText() {}

  /**
   * A line that never changes begins the records of each first byte, so that git merges additions.
   */
  static int section(long key) {
    return (int) (key >>> 56);
  }

  /** Refuses the header of anything that this version cannot read, and returns the version. */
  static int version(JsonCursor header) {
    if (!header.get("format").text("").equals(FORMAT)) {
      throw new Refusal("it is no Diorama project.");
    }
    int version = header.get("version").natural();
    if (version < 1 || version > VERSION) {
      throw new Refusal(
          "it has format version %d, and this Diorama reads versions 1 to %d. Open it with a newer one."
              .formatted(version, VERSION));
    }
    return version;
  }

  static JsonObject header() {
    return JsonObject.EMPTY.with("format", FORMAT).with("version", VERSION);
  }

  /** Whether a copy's record has this as a merge patch on what the copy inherits. */
  static boolean isPatched(Component<?> component) {
    return component.equals(GltfComponents.MEMBERS) || component.equals(Look.COMPONENT);
  }

  /**
   * Checks the header, and runs {@code reader} at each record's opening brace. A refusal names its
   * line.
   */
  static void forEachRecord(JsonParser in, Runnable reader) {
    if (in.currentToken() != JsonToken.START_ARRAY || in.nextToken() != JsonToken.START_OBJECT) {
      throw new Refusal("it is no Diorama project.");
    }
    version(JsonCursor.of("", JsonText.read(in)));
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      try {
        if (token == JsonToken.START_OBJECT) {
          reader.run();
        } else if (token != JsonToken.VALUE_STRING) {
          throw new Refusal("a record must be an object.");
        }
      } catch (Refusal e) {
        throw e.in("line " + in.currentLocation().getLineNr());
      }
    }
    if (in.nextToken() != null) {
      throw new Refusal(
          "line %d: there is more text after the project's end."
              .formatted(in.currentLocation().getLineNr()));
    }
  }
}
