package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.volume.FileSignature;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The header of an OpenEXR file of one part, found to be within the limits.
 *
 * @param tile the size of its tiles, or null if it is in rows
 * @param length where the table of chunks begins
 */
record ExrHeader(
    Images.Size size,
    List<ExrChannel> channels,
    int compression,
    Images.@Nullable Size tile,
    int length) {
  static final int MAGIC = 20_000_630;
  static final int DWAA = 8;
  static final int DWAB = 9;

  private static final int DEEP_OR_MULTIPART = 0x800 | 0x1000;
  private static final int TILED = 0x200;
  private static final int MAX_CHANNELS = 256;

  /**
   * @param isLinear whether it is perceptually linear, so that lossy compression applies no curve
   *     to it
   */
  record ExrChannel(String name, int type, boolean isLinear) {
    static final int UINT = 0;
    static final int HALF = 1;
    static final int FLOAT = 2;

    /** Without its layer. */
    String suffix() {
      return name.substring(layer().length());
    }

    String layer() {
      return name.substring(0, name.lastIndexOf('.') + 1);
    }

    int bytes() {
      return type == HALF ? 2 : 4;
    }

    float value(ByteBuffer data, int at) {
      return switch (type) {
        case HALF -> Float.float16ToFloat(data.getShort(at));
        case UINT -> (float) Integer.toUnsignedLong(data.getInt(at));
        default -> data.getFloat(at);
      };
    }
  }

  static ExrHeader of(Blob file) {
    if (!Exr.isExr(file)) {
      throw new Refusal(FileSignature.describe(file, "an OpenEXR image"));
    }
    try {
      return read(file.buffer().position(Integer.BYTES));
    } catch (BufferUnderflowException | IndexOutOfBoundsException _) {
      throw Refusal.damaged("its header is cut short");
    }
  }

  private static ExrHeader read(ByteBuffer in) {
    int flags = in.getInt();
    if ((flags & DEEP_OR_MULTIPART) != 0) {
      throw new Refusal(
          "it is a deep OpenEXR image, or one of several parts. Save one plain image from it.");
    }
    Map<String, ByteBuffer> attributes = new HashMap<>();
    for (String name = text(in); !name.isEmpty(); name = text(in)) {
      text(in);
      int length = in.getInt();
      attributes.put(name, in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN));
      in.position(in.position() + length);
    }
    Function<String, ByteBuffer> attribute =
        name ->
            Optional.ofNullable(attributes.get(name))
                .orElseThrow(() -> Refusal.damaged("it has no " + name));
    ByteBuffer window = attribute.apply("dataWindow");
    Images.Size size =
        Images.checkedSize(
            1L + window.getInt(8) - window.getInt(0), 1L + window.getInt(12) - window.getInt(4));
    int compression = attribute.apply("compression").get();
    if (compression < 0 || compression > DWAB) {
      throw new Refusal(
          "its OpenEXR compression, number %d, cannot be read. Save it with ZIP or PIZ."
              .formatted(compression));
    }
    ByteBuffer tiles = (flags & TILED) == 0 ? null : attribute.apply("tiles");
    return new ExrHeader(
        size,
        channels(attribute.apply("channels")),
        compression,
        tiles == null ? null : Images.checkedSize(tiles.getInt(), tiles.getInt()),
        in.position());
  }

  private static List<ExrChannel> channels(ByteBuffer in) {
    List<ExrChannel> channels = new ArrayList<>();
    for (String name = text(in);
        !name.isEmpty() && channels.size() <= MAX_CHANNELS;
        name = text(in)) {
      channels.add(new ExrChannel(name, in.getInt(), (in.getInt() & 1) != 0));
      int stepAcross = in.getInt();
      int stepDown = in.getInt();
      if (stepAcross != 1 || stepDown != 1) {
        throw new Refusal("its colours are subsampled. Save it as RGB.");
      }
    }
    if (channels.isEmpty() || channels.size() > MAX_CHANNELS) {
      throw new Refusal("it must have from 1 to %d channels.".formatted(MAX_CHANNELS));
    }
    return List.copyOf(channels);
  }

  /** Text that ends in a zero. */
  static String text(ByteBuffer in) {
    StringBuilder text = new StringBuilder();
    for (byte next = in.get(); next != 0; next = in.get()) {
      text.append((char) (next & 255));
    }
    return text.toString();
  }

  /**
   * The channels of red, green, blue and alpha. A grey image has one for the first three, and -1
   * stands for no alpha.
   */
  int[] rgba() {
    List<String> names =
        channels.stream()
            .map(channel -> channel.layer() + channel.suffix().toUpperCase(Locale.ROOT))
            .toList();
    // Of a render's layers, the one with no name comes first, and then Blender's finished picture.
    List<String> layers =
        channels.stream()
            .map(ExrChannel::layer)
            .distinct()
            .sorted(
                Comparator.comparingInt(
                    layer -> layer.isEmpty() ? 0 : layer.endsWith("Combined.") ? 1 : 2))
            .toList();
    for (String layer : layers) {
      for (String letters : List.of("RGBA", "XYZA", "YYYA")) {
        int[] found = letters.chars().map(letter -> names.indexOf(layer + (char) letter)).toArray();
        if (found[0] >= 0 && found[1] >= 0 && found[2] >= 0) {
          return found;
        }
      }
    }
    int only = Math.max(names.indexOf("R"), 0);
    return new int[] {only, only, only, -1};
  }

  long unpackedBytes() {
    return (long) size.width()
        * size.height()
        * channels.stream().mapToInt(ExrChannel::bytes).sum();
  }
}
