package dev.diorama.editor.export;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.model.Model;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Who an export is for: the passes that fit a flattened scene to that reader. */
public interface ExportTarget {
  /**
   * What the passes go by.
   *
   * @param variant the material variant that the editor shows, for a reader that has none
   * @param instanceable the nodes of the model that may be GPU-instanced
   * @param anonymous the nodes whose names nobody will miss, since a recipe has made them up
   * @param textures keeps the images that have been encoded
   * @param warning hears what the file will not hold as the scene has it
   */
  record Context(
      ExportOptions options,
      String variant,
      BitSet instanceable,
      IntPredicate anonymous,
      DiskCache textures,
      Progress progress,
      Consumer<String> warning) {
    /** Each loss is a phrase, such as "3 animations". */
    public void cautionOf(List<String> losses) {
      if (!losses.isEmpty()) {
        warning.accept("The file will not hold %s.".formatted(String.join(", ", losses)));
      }
    }
  }

  Model prepare(Model flattened, Context context);
}
