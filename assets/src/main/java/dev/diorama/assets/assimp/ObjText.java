package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What an OBJ says that Assimp does not pass on.
 *
 * @param libraries the rest of each {@code mtllib} line
 * @param smooth whether it has a smoothing group
 */
record ObjText(List<String> libraries, boolean smooth) {
  static ObjText scan(Blob file) {
    Set<String> libraries = new LinkedHashSet<>();
    boolean smooth = false;
    ByteBuffer bytes = file.buffer();
    for (int start = 0, end; start < bytes.limit(); start = end + 1) {
      byte first = bytes.get(start);
      end = start;
      // White space before a statement counts as a line of its own.
      while (first > ' '
          && end < bytes.limit()
          && bytes.get(end) != '\n'
          && bytes.get(end) != '\r') {
        end++;
      }
      if (first == 'm' || first == 's') {
        String[] words = file.slice(start, end - start).text().strip().split("\\s+", 2);
        if (words.length == 2 && words[0].equals("mtllib")) {
          libraries.add(unquoted(words[1]));
        }
        smooth |= words.length == 2 && words[0].equals("s") && !words[1].matches("off|0");
      }
    }
    return new ObjText(List.copyOf(libraries), smooth);
  }

  /**
   * A text file without the byte-order mark that Windows' editors give it, and in UTF-8 if that
   * says UTF-16.
   */
  static Blob utf8(Blob file) {
    String start = HexFormat.of().formatHex(file.prefix(3).toArray());
    if (start.equals("efbbbf")) {
      return file.slice(3, file.size() - 3);
    }
    boolean isUtf16 = start.startsWith("fffe") || start.startsWith("feff");
    return isUtf16 ? Blob.of(file.text(StandardCharsets.UTF_16)) : file;
  }

  static String unquoted(String name) {
    return name.replaceFirst("^\"(.*)\"$", "$1");
  }
}
