package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the child process is told of a model besides its bytes.
 *
 * @param name for nodes that have none
 * @param metres in a unit, for a format that does not state it
 * @param zUp likewise
 * @param smooth whether a mesh without normals is to be shaded smoothly
 * @param fromBlender whether Blender wrote it, whose exporters give some fields a meaning of their
 *     own
 */
record ImportRequest(
    SourceFormat format,
    String name,
    float metres,
    boolean zUp,
    boolean smooth,
    boolean fromBlender) {
  private static final int HEADER_BYTES = 4096;

  /** As Maya, SketchUp, Rhino and some CAD programs write it in a comment. */
  private static final Pattern UNIT =
      Pattern.compile(
          "(?im)(?:^#.*\\buses |\\bunits? ?[=:] ?)(mm\\b|cm\\b|millimet|centimet|inch|f[eo]+t\\b)");

  static ImportRequest of(SourceFormat format, Path file, Blob content, boolean smooth) {
    String header = header(content);
    boolean fromBlender = header.contains("Blender");
    Matcher unit = UNIT.matcher(header);
    float metres =
        switch (unit.find() ? unit.group(1).toLowerCase(Locale.ROOT) : "") {
          case "" -> 1;
          case "mm", "millimet" -> 0.001f;
          case "cm", "centimet" -> 0.01f;
          case "inch" -> 0.0254f;
          default -> 0.3048f;
        };
    return new ImportRequest(
        format,
        FileNames.stem(file),
        metres,
        format == SourceFormat.STL || (format == SourceFormat.PLY && fromBlender),
        smooth,
        fromBlender);
  }

  static String header(Blob content) {
    return content.prefix(HEADER_BYTES).text();
  }

  static ImportRequest of(Blob text) {
    JsonCursor json = JsonCursor.of("", JsonText.parse(text));
    return new ImportRequest(
        json.get("format").choice(SourceFormat.FBX),
        json.get("name").text(),
        json.get("metres").number(),
        json.get("zUp").isTrue(),
        json.get("smooth").isTrue(),
        json.get("fromBlender").isTrue());
  }

  Blob toBlob() {
    return Blob.of(
        JsonText.write(
            JsonObject.EMPTY
                .with("format", format.name())
                .with("name", name)
                .with("metres", Json.of(metres))
                .with("zUp", Json.of(zUp))
                .with("smooth", Json.of(smooth))
                .with("fromBlender", Json.of(fromBlender))));
  }
}
