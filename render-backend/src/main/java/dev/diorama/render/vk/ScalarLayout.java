package dev.diorama.render.vk;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.*;
import org.joml.Matrix3x2fc;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3fc;
import org.joml.Vector2fc;
import org.joml.Vector2ic;
import org.joml.Vector3fc;
import org.joml.Vector4fc;
import org.joml.Vector4ic;

/**
 * GLSL's scalar block layout for a {@link ShaderStruct}. A {@code long} is a pointer, and a {@code
 * boolean} is a {@code uint}.
 */
public record ScalarLayout(List<Field> fields, int size) {
  /** One field, in bytes from the start of its struct. */
  public record Field(Method accessor, int offset, int size) {
    public String name() {
      return accessor.getName();
    }
  }

  private static final Map<Class<?>, Integer> WORDS =
      Map.ofEntries(
          Map.entry(boolean.class, 1),
          Map.entry(int.class, 1),
          Map.entry(float.class, 1),
          Map.entry(long.class, 2),
          Map.entry(Vector2ic.class, 2),
          Map.entry(Vector4ic.class, 4),
          Map.entry(Vector2fc.class, 2),
          Map.entry(Vector3fc.class, 3),
          Map.entry(Vector4fc.class, 4),
          Map.entry(Matrix3x2fc.class, 6),
          Map.entry(Matrix4x3fc.class, 12),
          Map.entry(Matrix4fc.class, 16));

  private static final ClassValue<ScalarLayout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected ScalarLayout computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          int offset = 0;
          for (RecordComponent component : type.getRecordComponents()) {
            Integer words = WORDS.get(component.getType());
            int size = words != null ? 4 * words : get(component.getType()).size();
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            fields.add(new Field(accessor, offset, size));
            offset += size;
          }
          return new ScalarLayout(List.copyOf(fields), offset);
        }
      };

  public static ScalarLayout of(Class<? extends ShaderStruct> type) {
    return LAYOUTS.get(type);
  }

  public int offset(String field) {
    return fields.stream().filter(f -> f.name().equals(field)).findFirst().orElseThrow().offset();
  }

  public static void write(ShaderStruct struct, MemorySegment memory, long start) {
    for (Field field : of(struct.getClass()).fields()) {
      long at = start + field.offset();
      switch (valueOf(field, struct)) {
        case Boolean flag -> memory.set(JAVA_INT, at, flag ? 1 : 0);
        case Integer number -> memory.set(JAVA_INT, at, number);
        case Float number -> memory.set(JAVA_FLOAT, at, number);
        case Long pointer -> memory.set(JAVA_LONG, at, pointer);
        case Vector2ic v -> put(memory, at, new int[] {v.x(), v.y()});
        case Vector4ic v -> put(memory, at, new int[] {v.x(), v.y(), v.z(), v.w()});
        case Vector2fc v -> put(memory, at, new float[] {v.x(), v.y()});
        case Vector3fc v -> put(memory, at, new float[] {v.x(), v.y(), v.z()});
        case Vector4fc v -> put(memory, at, new float[] {v.x(), v.y(), v.z(), v.w()});
        case Matrix3x2fc m -> put(memory, at, m.get(new float[6]));
        case Matrix4x3fc m -> put(memory, at, m.get(new float[12]));
        case Matrix4fc m -> put(memory, at, m.get(new float[16]));
        case Object nested -> write((ShaderStruct) nested, memory, at);
      }
    }
  }

  private static Object valueOf(Field field, ShaderStruct struct) {
    try {
      return field.accessor().invoke(struct);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + field.name(), e);
    }
  }

  private static void put(MemorySegment memory, long at, int[] values) {
    MemorySegment.copy(values, 0, memory, JAVA_INT, at, values.length);
  }

  private static void put(MemorySegment memory, long at, float[] values) {
    MemorySegment.copy(values, 0, memory, JAVA_FLOAT, at, values.length);
  }
}
