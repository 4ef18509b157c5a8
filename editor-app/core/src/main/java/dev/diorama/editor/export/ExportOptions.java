package dev.diorama.editor.export;

import dev.diorama.assets.web.TextureCodec;
import dev.diorama.assets.web.WebOptimizer;
import dev.diorama.editor.value.Doc;
import java.util.Optional;

/**
 * What an export does to a scene for the sake of its reader. Only glTF takes any but {@link
 * #PLAIN}.
 */
public record ExportOptions(
    @Doc(value = "Who the file is made for.", otherwise = "\"any\"") Reader reader,
    @Doc(
            value =
                "Which nodes are GPU-instanced: none, those in groups that are marked for it, or all.",
            otherwise = "\"none\"")
        InstancingMode instancing,
    @Doc(value = "For the web: whether geometry is compressed.", otherwise = "true")
        boolean compress,
    @Doc(
            value = "For the web: the longest side of a texture, or 0 for no limit.",
            unit = "px",
            min = 0,
            otherwise = "2048")
        int largestTexture,
    @Doc(value = "For the web: how textures are encoded.", otherwise = "\"auto\"")
        TextureCodec textures,
    @Doc(value = "For the web: whether small textures share atlases.", otherwise = "true")
        boolean atlases,
    @Doc(
            value =
                "For the web: the page's `title`, its first `camera`, and its `navigation`: auto, orbit or walk.",
            otherwise = "{}")
        PageOptions page) {
  /** Loses nothing. */
  public static final ExportOptions PLAIN =
      new ExportOptions(Reader.ANY, InstancingMode.NONE, WebOptimizer.WEB);

  public static final ExportOptions WEB =
      new ExportOptions(Reader.WEB, InstancingMode.ALL, WebOptimizer.WEB);
  public static final ExportOptions GODOT =
      new ExportOptions(Reader.GODOT, InstancingMode.NONE, WebOptimizer.WEB);

  /** Who the file is made for. */
  public enum Reader {
    ANY,
    WEB,
    GODOT
  }

  /** What the reader does not take is set back, so that options which do the same are equal. */
  public ExportOptions {
    instancing = reader == Reader.GODOT ? InstancingMode.NONE : instancing;
    if (reader != Reader.WEB) {
      compress = WebOptimizer.WEB.compressGeometry();
      largestTexture = WebOptimizer.WEB.largestTexture();
      textures = WebOptimizer.WEB.codec();
      atlases = WebOptimizer.WEB.atlases();
      page = PageOptions.USUAL;
    }
  }

  public ExportOptions(Reader reader, InstancingMode instancing, WebOptimizer optimizer) {
    this(
        reader,
        instancing,
        optimizer.compressGeometry(),
        optimizer.largestTexture(),
        optimizer.codec(),
        optimizer.atlases(),
        PageOptions.USUAL);
  }

  public static Optional<ExportOptions> builtIn(String name) {
    return switch (name) {
      case "web" -> Optional.of(WEB);
      case "godot" -> Optional.of(GODOT);
      default -> Optional.empty();
    };
  }

  /** It counts only for the web. */
  public WebOptimizer optimizer() {
    return new WebOptimizer(compress, largestTexture, textures, atlases);
  }

  public ExportOptions with(InstancingMode other) {
    return new ExportOptions(reader, other, compress, largestTexture, textures, atlases, page);
  }
}
