package dev.diorama.assets.gltf;

import static tools.jackson.core.JsonToken.END_ARRAY;
import static tools.jackson.core.JsonToken.START_ARRAY;
import static tools.jackson.core.JsonToken.START_OBJECT;
import static tools.jackson.core.JsonToken.VALUE_NULL;
import static tools.jackson.core.JsonToken.VALUE_NUMBER_INT;
import static tools.jackson.core.JsonToken.VALUE_STRING;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamContext;

/** Streams the two arrays that can be huge, {@code nodes} and {@code scenes}, into a model. */
final class NodesReader {

  private final JsonParser parser;
  private final ModelEditor model;
  private final NodesEditor nodes;
  private final Consumer<String> warn;
  private final double[] numbers = new double[16];
  private final Vector3d vector = new Vector3d();
  private final Quaterniond rotation = new Quaterniond();
  private final List<String> restKeys = new ArrayList<>();
  private final List<Json> restValues = new ArrayList<>();

  /** The latest of each hash, so that a model's copies share one object for their equal extras. */
  private final JsonObject[] recentRests = new JsonObject[1 << 12];

  private boolean warned;

  NodesReader(JsonParser parser, ModelEditor model, Consumer<String> warn) {
    this.parser = parser;
    this.model = model;
    this.nodes = model.nodes();
    this.warn = warn;
  }

  /** Reads the array at the parser's token, and runs {@code report} now and then. */
  void readNodes(Runnable report) {
    expect(START_ARRAY, "an array");
    while (parser.nextToken() != END_ARRAY) {
      if (readNode() % 8192 == 0) {
        report.run();
      }
    }
  }

  private int readNode() {
    expect(START_OBJECT, "an object");
    int node = nodes.add();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (parser.nextToken() != VALUE_NULL) {
        readMember(node, key);
      }
    }
    nodes.setRest(node, takeRest());
    return node;
  }

  void readScenes() {
    expect(START_ARRAY, "an array");
    while (parser.nextToken() != END_ARRAY) {
      expect(START_OBJECT, "an object");
      Ids roots = Ids.EMPTY;
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        if (parser.nextToken() != VALUE_NULL && key.equals("nodes")) {
          roots = ids();
        } else if (!key.equals("nodes")) {
          keep(key, JsonText.read(parser));
        }
      }
      model.scenes().add(new Scene(roots, takeRest()));
    }
  }

  private void readMember(int node, String key) {
    switch (key) {
      case "name" -> {
        expect(VALUE_STRING, "a string");
        nodes.setName(node, parser.getString());
      }
      case "mesh" -> nodes.setMesh(node, id());
      case "children" -> nodes.setChildren(node, ids());
      case "translation" -> {
        if (numbers(3)) {
          nodes.setTranslation(node, vector.set(numbers[0], numbers[1], numbers[2]));
        }
      }
      case "rotation" -> {
        if (numbers(4)) {
          nodes.setRotation(node, rotation.set(at(0), at(1), at(2), at(3)));
        }
      }
      case "scale" -> {
        if (numbers(3)) {
          nodes.setScale(node, vector.set(numbers[0], numbers[1], numbers[2]));
        }
      }
      case "matrix" -> {
        if (numbers(16)) {
          nodes.setLocal(node, matrix());
        }
      }
      default -> keep(key, JsonText.read(parser));
    }
  }

  private Matrix4x3d matrix() {
    return new Matrix4x3d(
        at(0), at(1), at(2), at(4), at(5), at(6), at(8), at(9), at(10), at(12), at(13), at(14));
  }

  private Json digits(int from, int to) {
    return Json.array(
        IntStream.range(from, to).mapToObj(i -> new Json.Numeral(Double.toString(numbers[i]))));
  }

  private double at(int index) {
    return numbers[index];
  }

  /**
   * Reads {@code count} numbers, and says whether all are finite. JavaScript writes NaN as null.
   */
  private boolean numbers(int count) {
    expect(START_ARRAY, "an array");
    boolean finite = true;
    int read = 0;
    for (JsonToken token = parser.nextToken(); token != END_ARRAY; token = parser.nextToken()) {
      if (read == count || !(token.isNumeric() || token == VALUE_NULL)) {
        throw here().refusal("but the array must hold %d numbers".formatted(count));
      }
      numbers[read] = token == VALUE_NULL ? Double.NaN : parser.getDoubleValue();
      // What a viewer's floats cannot hold counts as infinite.
      finite &= Float.isFinite((float) numbers[read++]);
    }
    if (read < count) {
      throw new JsonCursor(place().parent(), place().step(), digits(0, read))
          .mustBe(count + " numbers");
    }
    if (!finite && !warned) {
      warn.accept(place() + " is not finite, and is left out, as are any others like it.");
      warned = true;
    }
    return finite;
  }

  private Ids ids() {
    expect(START_ARRAY, "an array");
    IntList ids = new IntList();
    while (parser.nextToken() != END_ARRAY) {
      ids.add(id());
    }
    return ids.toIds();
  }

  private int id() {
    if (parser.currentToken() == VALUE_NUMBER_INT && parser.getStringLength() < 8) {
      int id = parser.getIntValue();
      if (id >= 0) {
        return id;
      }
    }
    JsonCursor id = here();
    if (id.natural() >= Nodes.MAX_SIZE) {
      throw id.refusal("and the limit is " + Nodes.MAX_SIZE);
    }
    return id.natural();
  }

  private void keep(String key, Json value) {
    restKeys.add(key);
    restValues.add(value);
  }

  private JsonObject takeRest() {
    if (restKeys.isEmpty()) {
      return JsonObject.EMPTY;
    }
    JsonObject rest = JsonObject.of(restKeys, restValues);
    restKeys.clear();
    restValues.clear();
    int slot = Math.floorMod(rest.hashCode(), recentRests.length);
    if (!rest.equals(recentRests[slot])) {
      recentRests[slot] = rest;
    }
    return recentRests[slot];
  }

  private void expect(JsonToken token, String description) {
    if (parser.currentToken() != token) {
      throw here().mustBe(description);
    }
  }

  /** Takes the value at the parser's token, with its place. */
  private JsonCursor here() {
    Json value = JsonText.read(parser);
    JsonCursor place = place();
    return new JsonCursor(place.parent(), place.step(), value);
  }

  /** The place of the value that the parser has just passed. */
  private JsonCursor place() {
    return place(parser.streamReadContext());
  }

  private static JsonCursor place(TokenStreamContext context) {
    return context.inRoot()
        ? JsonCursor.of("", null)
        : new JsonCursor(
            place(context.getParent()),
            context.inArray() ? (Object) context.getCurrentIndex() : context.currentName(),
            null);
  }
}
