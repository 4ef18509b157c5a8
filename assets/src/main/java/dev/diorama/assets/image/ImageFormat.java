package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The image files that can be read, told apart by their first bytes and never by their names. */
public enum ImageFormat {
  PNG("image/png", "89504e470d0a1a0a", "png"),
  JPEG("image/jpeg", "ffd8ff", "jpg", "jpeg");

  /** How much of a file {@link #of} needs to see. */
  public static final int HEADER_BYTES = 128;

  private final String mimeType;
  private final String signature;
  private final String suffixes;

  ImageFormat(String mimeType, String signature, String... suffixes) {
    this.mimeType = mimeType;
    this.signature = signature;
    this.suffixes = String.join(" ", suffixes);
  }

  public static Optional<ImageFormat> of(Blob file) {
    return Arrays.stream(values()).filter(format -> format.begins(file)).findFirst();
  }

  private boolean begins(Blob file) {
    byte[] start = HexFormat.of().parseHex(signature);
    return file.size() >= start.length
        && file.slice(0, start.length).buffer().equals(ByteBuffer.wrap(start));
  }

  public String mimeType() {
    return mimeType;
  }

  /** The suffixes in use, without dots, the usual one first. */
  public List<String> suffixes() {
    return List.of(suffixes.split(" "));
  }
}
