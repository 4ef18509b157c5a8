package dev.diorama.assets.volume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.ImageFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * File type detection by magic number, for telling the user what a file is when it is not what its
 * name says.
 */
public final class FileSignature {
  /** How much of a file {@link #describe} looks at. */
  private static final int HEADER_BYTES = 4096;

  private static final String CONVERT = "Convert it to glTF, with Blender for example.";
  private static final String UNPACK = "Unpack it first.";
  private static final String DOWNLOAD = "Download the file itself again.";
  private static final String STL = "an STL file";
  private static final String LFS = "only a Git LFS pointer";

  /** A pattern of a file's first bytes, each read as one character. */
  private record Signature(Pattern start, String format, String advice) {
    Signature(String start, String format, String advice) {
      this(Pattern.compile(start, Pattern.DOTALL), format, advice);
    }
  }

  /** A byte-order mark and white space, in UTF-8, UTF-16 or UTF-32. */
  private static final String BLANK = "[\\s\\x00\\xef\\xbb\\xbf\\xfe\\xff]*+";

  private static final Pattern JSON_OBJECT = Pattern.compile(BLANK + "(\\{|\\z)");

  /** The first that matches counts. */
  private static final List<Signature> SIGNATURES =
      List.of(
          new Signature("version https://git-lfs", LFS, "Run git lfs pull to get the file."),
          new Signature("glTF", "a binary glTF file", "Name it .glb."),
          new Signature("Kaydara FBX Binary|" + BLANK + "; FBX", "an FBX file", "Name it .fbx."),
          new Signature("BLENDER", "a Blender file", "Export it from Blender as glTF."),
          new Signature(
              "#usda|PXR-USDC|PK\\x03\\x04.{26}[ -~]*?\\.usd[ac]?", "a USD file", CONVERT),
          new Signature(
              "PK\\x03\\x04|PK\\x05\\x06",
              "a zip archive",
              "Name it .zip, or .diorama if it is a project."),
          new Signature("\\x1f\\x8b", "compressed with gzip", UNPACK),
          new Signature("\\x28\\xb5\\x2f\\xfd", "compressed with Zstandard", UNPACK),
          new Signature("7z\\xbc\\xaf|Rar!|\\xfd7zXZ|BZh\\d|.{257}ustar", "an archive", UNPACK),
          new Signature("b3dm|i3dm|pnts|cmpt", "a tile of 3D Tiles", CONVERT),
          new Signature("ply\\s", "a PLY file", "Name it .ply."),
          new Signature("solid\\s", STL, "Name it .stl."),
          new Signature("GIF8[79]a", "a GIF image", ""),
          new Signature("#\\?(RADIANCE|RGBE)", "a Radiance HDR image", ""),
          new Signature("v/1\\x01", "an OpenEXR image", ""),
          new Signature("%PDF", "a PDF document", ""),
          new Signature(
              "\\x00\\x05\\x16\\x07", "the metadata that macOS keeps of another file", ""),
          new Signature(BLANK + "<.*<COLLADA", "a COLLADA file", "Name it .dae."),
          new Signature(
              "(?i)" + BLANK + "(<.*)?<(!doctype html|html|head|body)", "an HTML page", DOWNLOAD),
          new Signature(BLANK + "<", "an XML document", ""),
          new Signature(
              "(?m)(?!" + BLANK + "\\{).*^(mtllib |v[ \\t]+[-+.\\d])",
              "a Wavefront OBJ file",
              "Name it .obj."),
          new Signature("\\x00+\\z", "nothing but zero bytes", DOWNLOAD));

  private FileSignature() {}

  /** Whether the file begins as a JSON object does, or is empty. */
  public static boolean isJsonObject(Blob file) {
    String header = header(file);
    return JSON_OBJECT.matcher(header).lookingAt() && !header.matches("\\x00+");
  }

  /** For a file that a model names, what to say of it if Git has not fetched its content. */
  public static Optional<String> unfetched(Blob file) {
    return find(header(file))
        .filter(found -> found.format().equals(LFS))
        .map(found -> "which is " + LFS + ". Run git lfs pull to get it");
  }

  /**
   * A sentence such as "it is an FBX file, not glTF.", and what to do about it.
   *
   * @param expected what the file should have been
   */
  public static String describe(Blob file, String expected) {
    String header = header(file);
    return find(header)
        .map(found ->
            "it is %s, not %s. %s".formatted(found.format(), expected, found.advice()).strip())
        .orElseGet(() -> "it is %s, not %s.".formatted(otherFormat(file, header), expected));
  }

  /**
   * Whether the file has the signature of a format other than this one, as {@link #describe} names
   * it.
   */
  public static boolean isOtherThan(Blob file, String format) {
    return find(header(file))
        .map(Signature::format)
        .or(() -> ImageFormat.of(file).map(ImageFormat::name))
        .filter(found -> !found.equals(format))
        .isPresent();
  }

  /** It has no signature, but its length follows from its count of triangles. */
  public static boolean isBinaryStl(Blob file) {
    return file.size() > 84 && file.size() == 84 + 50L * file.buffer().getInt(80);
  }

  private static String otherFormat(Blob file, String header) {
    if (isBinaryStl(file)) {
      return STL;
    }
    Optional<ImageFormat> image = ImageFormat.of(file);
    if (image.isPresent()) {
      return "a " + image.get() + " image";
    }
    if (header.chars().anyMatch(each -> each < ' ' && !Character.isWhitespace(each))) {
      return "a file of an unknown format";
    }
    String line =
        new String(header.getBytes(ISO_8859_1), UTF_8).strip().lines().findFirst().orElse("");
    return "text that begins \"%.60s\"".formatted(line.replaceAll("\\p{C}", " "));
  }

  private static Optional<Signature> find(String header) {
    return SIGNATURES.stream().filter(each -> each.start().matcher(header).lookingAt()).findFirst();
  }

  private static String header(Blob file) {
    return file.prefix(HEADER_BYTES).text(ISO_8859_1);
  }
}
