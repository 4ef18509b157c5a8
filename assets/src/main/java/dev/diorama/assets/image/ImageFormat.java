package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The image files that can be read, told apart by their first bytes and never by their names. */
public enum ImageFormat {
  PNG("image/png", "png"),
  JPEG("image/jpeg", "jpg jpeg"),
  WEBP("image/webp", "webp"),
  KTX2("image/ktx2", "ktx2"),
  DDS("image/vnd-ms.dds", "dds"),
  BMP("image/bmp", "bmp"),
  TGA("image/x-tga", "tga");

  /** How much of a file {@link #of} needs to see. */
  public static final int HEADER_BYTES = 128;

  private static final String KTX2_SIGNATURE = "ab4b5458203230bb0d0a1a0a";
  private static final int SIGNATURE_BYTES = 18;

  private final String mimeType;
  private final String suffixes;

  ImageFormat(String mimeType, String suffixes) {
    this.mimeType = mimeType;
    this.suffixes = suffixes;
  }

  public static Optional<ImageFormat> of(Blob file) {
    Blob start = file.prefix(SIGNATURE_BYTES);
    String hex = HexFormat.of().formatHex(start.toArray());
    return Arrays.stream(values()).filter(format -> format.begins(start, hex)).findFirst();
  }

  boolean matches(Blob file) {
    return of(file).equals(Optional.of(this));
  }

  private boolean begins(Blob start, String hex) {
    return switch (this) {
      case PNG -> hex.startsWith("89504e470d0a1a0a");
      case JPEG -> hex.startsWith("ffd8ff");
      case WEBP -> hex.startsWith("52494646") && hex.startsWith("57454250", 16);
      case KTX2 -> hex.startsWith(KTX2_SIGNATURE);
      case DDS -> hex.startsWith("444453207c000000");
      case BMP -> start.size() == SIGNATURE_BYTES && StbDecoder.isBmp(new HeaderReader(start));
      case TGA -> start.size() == SIGNATURE_BYTES && StbDecoder.isTga(new HeaderReader(start));
    };
  }

  ImageDecoder open(Blob file) {
    return switch (this) {
      case PNG -> StbDecoder.png(file);
      case JPEG -> StbDecoder.scanned(file);
      case WEBP -> WebpDecoder.open(file);
      case KTX2 -> Ktx2.open(file);
      case DDS -> Dds.open(file);
      case BMP -> StbDecoder.bmp(file);
      case TGA -> StbDecoder.tga(file);
    };
  }

  /** Whether every program that reads models reads this too. */
  public boolean isUniversal() {
    return this == PNG || this == JPEG;
  }

  public String mimeType() {
    return mimeType;
  }

  /** The suffixes in use, without dots, the usual one first. */
  public List<String> suffixes() {
    return List.of(suffixes.split(" "));
  }
}
