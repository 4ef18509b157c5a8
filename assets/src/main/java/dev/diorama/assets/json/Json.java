package dev.diorama.assets.json;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** A JSON value. */
public sealed interface Json permits JsonObject, Json.Array, Json.Text, Json.Numeral, Json.Literal {
  /** A JSON array. */
  record Array(List<Json> items) implements Json {
    public Array {
      items = List.copyOf(items);
    }
  }

  /** A JSON string. */
  record Text(String value) implements Json {}

  /** A number as it was written, so that a 64-bit id in {@code extras} survives. */
  record Numeral(String digits) implements Json {
    public double value() {
      // Most are small indices, for which the general parser is slow.
      int number = 0;
      for (int i = 0; i < digits.length(); i++) {
        int digit = digits.charAt(i) - '0';
        if (digit < 0 || digit > 9 || i == 9) {
          return Double.parseDouble(digits);
        }
        number = 10 * number + digit;
      }
      return number;
    }
  }

  /** The three bare words. */
  enum Literal implements Json {
    TRUE,
    FALSE,
    NULL
  }

  static Json of(String text) {
    return new Text(text);
  }

  static Json of(long number) {
    return new Numeral(Long.toString(number));
  }

  static Json of(float number) {
    return new Numeral(Float.toString(number));
  }

  static Json of(double number) {
    return number == (int) number ? of((long) number) : new Numeral(Double.toString(number));
  }

  static Json of(boolean truth) {
    return truth ? Literal.TRUE : Literal.FALSE;
  }

  static Json array(float... numbers) {
    List<Json> items = new ArrayList<>();
    for (float number : numbers) {
      items.add(of(number));
    }
    return new Array(items);
  }

  static Json array(Vector3dc vector) {
    return new Array(List.of(of(vector.x()), of(vector.y()), of(vector.z())));
  }

  static Json array(Stream<? extends Json> items) {
    return new Array(items.map(Json.class::cast).toList());
  }
}
