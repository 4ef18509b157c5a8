package dev.diorama.assets.mesh;

import dev.diorama.assets.json.JsonCursor;

/** The shape of one of an accessor's elements. The names are glTF's. */
public enum ElementType {
  SCALAR(1, 1),
  VEC2(2, 1),
  VEC3(3, 1),
  VEC4(4, 1),
  MAT2(2, 2),
  MAT3(3, 3),
  MAT4(4, 4);

  private final int rows;
  private final int columns;

  ElementType(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  public static ElementType of(JsonCursor type) {
    for (ElementType element : values()) {
      if (element.name().equals(type.text())) {
        return element;
      }
    }
    throw type.mustBe("one of glTF's accessor types");
  }

  /** How many numbers it has. */
  public int width() {
    return rows * columns;
  }

  public int bytes(ComponentType component) {
    return columns * columnBytes(component);
  }

  /** Where its {@code index}th number begins. */
  int offset(int index, ComponentType component) {
    return index / rows * columnBytes(component) + index % rows * component.bytes();
  }

  /** Each column of a matrix begins on a multiple of four bytes. */
  private int columnBytes(ComponentType component) {
    int bytes = rows * component.bytes();
    return columns == 1 ? bytes : (bytes + 3) & ~3;
  }
}
