package dev.diorama.render.vk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the layouts of structs out of a SPIR-V module. */
final class SpirvReflection {
  record Member(String name, int offset, int size, boolean floats) {}

  record Type(String name, int size, boolean floats, List<Member> members) {}

  private record Place(int struct, int member) {}

  private static final int NAME = 5;
  private static final int MEMBER_NAME = 6;
  private static final int TYPE_INT = 21;
  private static final int TYPE_FLOAT = 22;
  private static final int TYPE_VECTOR = 23;
  private static final int TYPE_MATRIX = 24;
  private static final int TYPE_STRUCT = 30;
  private static final int TYPE_POINTER = 32;
  private static final int TYPE_FORWARD_POINTER = 39;
  private static final int MEMBER_DECORATE = 72;
  private static final int OFFSET = 35;

  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Place, String> memberNames = new HashMap<>();
  private final Map<Place, Integer> offsets = new HashMap<>();
  private final Map<Integer, Type> types = new HashMap<>();

  SpirvReflection(byte[] module) {
    ByteBuffer bytes = ByteBuffer.wrap(module).order(ByteOrder.LITTLE_ENDIAN).position(20);
    while (bytes.hasRemaining()) {
      int head = bytes.getInt();
      int start = bytes.position();
      int[] operands = new int[(head >>> 16) - 1];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = bytes.getInt();
      }
      read(head & 0xffff, operands, module, start);
    }
  }

  /** Those that lie in memory, apart from the wrappers of arrays. */
  List<Type> structs() {
    return types.values().stream().filter(type -> !type.members().isEmpty()).toList();
  }

  private void read(int opcode, int[] operands, byte[] module, int start) {
    switch (opcode) {
      case NAME -> names.put(operands[0], text(module, start + 4));
      case MEMBER_NAME ->
          memberNames.put(new Place(operands[0], operands[1]), text(module, start + 8));
      case MEMBER_DECORATE -> {
        if (operands[2] == OFFSET) {
          offsets.put(new Place(operands[0], operands[1]), operands[3]);
        }
      }
      case TYPE_INT, TYPE_FLOAT -> plain(operands[0], operands[1] / 8, opcode == TYPE_FLOAT);
      case TYPE_POINTER, TYPE_FORWARD_POINTER -> plain(operands[0], 8, false);
      case TYPE_VECTOR, TYPE_MATRIX -> {
        Type element = types.get(operands[1]);
        if (element != null) {
          plain(operands[0], element.size() * operands[2], element.floats());
        }
      }
      case TYPE_STRUCT -> struct(operands);
      default -> {}
    }
  }

  private void plain(int id, int size, boolean floats) {
    types.put(id, new Type("", size, floats, List.of()));
  }

  private void struct(int[] operands) {
    int id = operands[0];
    if (!offsets.containsKey(new Place(id, 0)) || "at".equals(memberNames.get(new Place(id, 0)))) {
      return;
    }
    List<Member> members = new ArrayList<>();
    for (int i = 1; i < operands.length; i++) {
      Place place = new Place(id, i - 1);
      Type type = types.get(operands[i]);
      members.add(
          new Member(memberNames.get(place), offsets.get(place), type.size(), type.floats()));
    }
    Member last = members.getLast();
    types.put(id, new Type(names.get(id), last.offset() + last.size(), false, members));
  }

  private static String text(byte[] module, int start) {
    int end = start;
    while (module[end] != 0) {
      end++;
    }
    return new String(module, start, end - start, UTF_8);
  }
}
