package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How JSON refers to what lies outside it. A stored project uses keys, hashes and paths from its
 * own folder; a script uses names, and paths from the current one.
 */
public interface Naming {
  /** For values that refer to nothing. */
  Naming NONE =
      new Naming() {
        @Override
        public @Nullable Json name(Kind kind, int row) {
          return null;
        }

        @Override
        public int find(Kind kind, JsonCursor name) {
          throw name.refusal("but nothing can be named here");
        }
      };

  /** Null for a row that is gone. */
  @Nullable Json name(Kind kind, int row);

  /**
   * The row of that name. It refuses one that is not there, or gives -1 where that can be done
   * without.
   */
  int find(Kind kind, JsonCursor name);

  /** A library model is the root node of its template. */
  default @Nullable Json nameModel(int root) {
    return name(Kind.NODE, root);
  }

  default int findModel(JsonCursor name) {
    return find(Kind.NODE, name);
  }

  default Json nameFile(Path file) {
    return Json.of(file.toString());
  }

  default Path findFile(JsonCursor name) {
    try {
      return Path.of(name.text());
    } catch (InvalidPathException _) {
      throw name.mustBe("a path");
    }
  }

  default Json nameBlob(Blob bytes) {
    return Json.of(bytes.hash());
  }

  /** It refuses one that is missing or damaged with a {@link MissingBlob}. */
  default Blob findBlob(JsonCursor name) {
    throw name.refusal("but no data can be named here");
  }

  /** Costs the value that holds the blob, and no more. */
  final class MissingBlob extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MissingBlob(String reason) {
      super(reason);
    }
  }
}
