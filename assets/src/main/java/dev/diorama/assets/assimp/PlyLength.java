package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks a PLY file's length against its header. Assimp does not notice a truncated file, and makes
 * up the rest.
 */
final class PlyLength {
  private static final Pattern HEADER = Pattern.compile("(?s).*?end_header[^\\n]*\\n");
  private static final int MAX_HEADER_BYTES = 1 << 16;

  private PlyLength() {}

  /** Refuses one that is cut short. Any other damage is left to Assimp. */
  static void check(Blob file) {
    Matcher header =
        HEADER.matcher(file.prefix(MAX_HEADER_BYTES).text(StandardCharsets.ISO_8859_1));
    if (!header.lookingAt()) {
      return;
    }
    boolean areFaces = false;
    double elements = 0;
    double leastWords = 0;
    double leastBytes = 0;
    for (String line : header.group().lines().toList()) {
      String[] words = line.strip().split("\\s+", -1);
      if (words.length == 3 && words[0].equals("element")) {
        areFaces = words[1].equals("face");
        elements = words[2].matches("\\d+") ? Double.parseDouble(words[2]) : 0;
      } else if (words.length >= 3 && words[0].equals("property")) {
        boolean isList = words.length == 5 && words[1].equals("list");
        if (!isList) {
          leastWords += elements;
          leastBytes += elements * bytes(words[1]);
        } else if (areFaces && words[4].startsWith("vertex_ind")) {
          leastWords += elements * 4;
          leastBytes += elements * (bytes(words[2]) + 3 * bytes(words[3]));
        }
      }
    }
    Blob data = file.slice(header.end(), file.size() - header.end());
    if (header.group().contains("format ascii")
        ? words(data.buffer()) < leastWords
        : data.size() < leastBytes) {
      throw new Refusal("it is cut short: it has less than its header counts.");
    }
  }

  private static int bytes(String type) {
    return switch (type) {
      case "double", "float64" -> 8;
      case "float", "float32", "int", "int32", "uint", "uint32" -> 4;
      case "short", "int16", "ushort", "uint16" -> 2;
      default -> 1;
    };
  }

  private static long words(ByteBuffer text) {
    long words = 0;
    for (int at = 0; at < text.limit(); at++) {
      words += text.get(at) > ' ' && (at == 0 || text.get(at - 1) <= ' ') ? 1 : 0;
    }
    return words;
  }
}
