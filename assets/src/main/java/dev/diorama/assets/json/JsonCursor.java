package dev.diorama.assets.json;

import dev.diorama.assets.Refusal;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON document, and the value there if there is one. Reading it as the wrong type
 * gives a refusal that names the place and the value. A JSON null counts as absent.
 *
 * @param step the member's name or the element's index
 */
public record JsonCursor(@Nullable JsonCursor parent, Object step, @Nullable Json value) {
  private static final int QUOTED_LENGTH = 60;

  /** A top-level place; the whole document if the name is empty. */
  public static JsonCursor of(String name, @Nullable Json value) {
    return new JsonCursor(null, name, value);
  }

  /** Element {@code index} of the top-level array {@code name}. */
  public static JsonCursor of(String name, int index, @Nullable Json value) {
    return new JsonCursor(of(name, null), index, value);
  }

  public boolean exists() {
    return value != null && value != Json.Literal.NULL;
  }

  public JsonCursor get(String key) {
    return new JsonCursor(this, key, object().get(key));
  }

  public JsonCursor extension(String name) {
    return get("extensions").get(name);
  }

  /** The object here; an empty one if absent. */
  public JsonObject object() {
    return exists() ? as(JsonObject.class, "an object") : JsonObject.EMPTY;
  }

  /** The array's elements; none if absent. It is a view, which costs nothing to make. */
  public List<JsonCursor> elements() {
    List<Json> items = exists() ? as(Json.Array.class, "an array").items() : List.of();
    return new Elements(this, items);
  }

  private static final class Elements extends AbstractList<JsonCursor> implements RandomAccess {
    private final JsonCursor array;
    private final List<Json> items;

    Elements(JsonCursor array, List<Json> items) {
      this.array = array;
      this.items = items;
    }

    @Override
    public JsonCursor get(int index) {
      return new JsonCursor(array, index, items.get(index));
    }

    @Override
    public int size() {
      return items.size();
    }
  }

  public String text() {
    return as(Json.Text.class, "a string").value();
  }

  public String text(String otherwise) {
    return exists() ? text() : otherwise;
  }

  /** An enum's constant by its name; {@code otherwise} if absent. */
  public <E extends Enum<E>> E choice(E otherwise) {
    List<E> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
    String name = text(otherwise.name());
    return all.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> mustBe("one of " + all));
  }

  public boolean isTrue() {
    return exists() && as(Json.Literal.class, "true or false") == Json.Literal.TRUE;
  }

  public float number() {
    return (float) precise();
  }

  /** A number in double precision, within the range of a float. */
  public double precise() {
    double number = as(Json.Numeral.class, "a number").value();
    if (!Float.isFinite((float) number)) {
      throw mustBe("a finite number");
    }
    return number;
  }

  public double precise(double otherwise) {
    return exists() ? precise() : otherwise;
  }

  /** As {@link #numbers}, in double precision. */
  public double[] precise(double[] otherwise) {
    if (!exists()) {
      return otherwise;
    }
    List<JsonCursor> parts = elements();
    if (parts.size() != otherwise.length) {
      throw mustBe(otherwise.length + " numbers");
    }
    return parts.stream().mapToDouble(JsonCursor::precise).toArray();
  }

  /** Three numbers in double precision; zeros if absent. */
  public Vector3d vector() {
    return new Vector3d(precise(new double[3]));
  }

  public float number(float otherwise) {
    return exists() ? number() : otherwise;
  }

  /** As many numbers as {@code otherwise} has, which stand in if the array is absent. */
  public float[] numbers(float... otherwise) {
    if (!exists()) {
      return otherwise;
    }
    double[] precise = precise(new double[otherwise.length]);
    float[] numbers = new float[precise.length];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = (float) precise[i];
    }
    return numbers;
  }

  /** A whole number from zero up: a count, an offset or an index. */
  public int natural() {
    double number = as(Json.Numeral.class, "a whole number").value();
    if (number < 0 || number != (int) number) {
      throw mustBe("a whole number from 0 to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  public int integer() {
    double number = as(Json.Numeral.class, "a whole number").value();
    if (number != (int) number) {
      throw mustBe("a whole number of 32 bits");
    }
    return (int) number;
  }

  public int natural(int otherwise) {
    return exists() ? natural() : otherwise;
  }

  /** An index into a list of {@code size} things called {@code plural}. */
  public int index(int size, String plural) {
    int index = natural();
    if (index >= size) {
      throw refusal("but the number of %s is %d".formatted(plural, size));
    }
    return index;
  }

  public Refusal mustBe(String expected) {
    return refusal("but must be " + expected);
  }

  /** "PLACE is VALUE, {@code problem}." */
  public Refusal refusal(String problem) {
    String quoted = value == null ? "missing" : JsonText.write(value);
    if (quoted.length() > QUOTED_LENGTH) {
      quoted = quoted.substring(0, QUOTED_LENGTH) + "...";
    }
    return new Refusal("%s is %s, %s.".formatted(this, quoted, problem));
  }

  private <T extends Json> T as(Class<T> type, String description) {
    if (value == null || !type.isInstance(value)) {
      throw mustBe(description);
    }
    return type.cast(value);
  }

  /** The place, as in {@code meshes[0].primitives[0].material}. */
  @Override
  public String toString() {
    String before = parent == null ? "" : parent.toString();
    return step instanceof Integer
        ? before + "[" + step + "]"
        : before + (before.isEmpty() ? "" : ".") + step;
  }
}
