package dev.diorama.assets.mesh;

import dev.diorama.assets.json.JsonCursor;
import java.nio.ByteBuffer;

/** The number types that an accessor can hold. */
public enum ComponentType {
  BYTE(5120, 1, 127),
  UNSIGNED_BYTE(5121, 1, 255),
  SHORT(5122, 2, 32_767),
  UNSIGNED_SHORT(5123, 2, 65_535),
  UNSIGNED_INT(5125, 4, 1),
  FLOAT(5126, 4, 1);

  private final int code;
  private final int bytes;
  private final float fullScale;

  ComponentType(int code, int bytes, float fullScale) {
    this.code = code;
    this.bytes = bytes;
    this.fullScale = fullScale;
  }

  public static ComponentType of(JsonCursor componentType) {
    int code = componentType.natural();
    for (ComponentType component : values()) {
      if (component.code == code) {
        return component;
      }
    }
    throw componentType.mustBe("one of glTF's component types");
  }

  /** glTF's {@code componentType}. */
  public int code() {
    return code;
  }

  public int bytes() {
    return bytes;
  }

  public boolean canIndex() {
    return this == UNSIGNED_BYTE || this == UNSIGNED_SHORT || this == UNSIGNED_INT;
  }

  /** The whole number at this byte; for a float, its bits. */
  int bits(ByteBuffer data, int at) {
    return switch (this) {
      case BYTE -> data.get(at);
      case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(at));
      case SHORT -> data.getShort(at);
      case UNSIGNED_SHORT -> Short.toUnsignedInt(data.getShort(at));
      case UNSIGNED_INT, FLOAT -> data.getInt(at);
    };
  }

  float value(int bits, boolean normalized) {
    return switch (this) {
      case FLOAT -> Float.intBitsToFloat(bits);
      case UNSIGNED_INT -> (float) Integer.toUnsignedLong(bits);
      default -> normalized ? Math.max(bits / fullScale, -1) : (float) bits;
    };
  }
}
