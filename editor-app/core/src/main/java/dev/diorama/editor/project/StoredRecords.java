package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.RowTransfer;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.value.Naming;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * The records of a stored text, or of a slice of one, as the rows of a draft. Its nodes are not yet
 * linked, and have nothing that they inherit. For one thread at a time.
 */
final class StoredRecords {
  final Draft draft = new Draft(Document.blank(), Selection.EMPTY);
  final StoredStructure structure = new StoredStructure();
  final Damage damage = new Damage();
  final Naming naming = new RowNaming();
  final Patches patches = new Patches(draft, naming);

  /** By the name of each setting that names a scene, its row. */
  final Map<String, Integer> sceneSettings = new HashMap<>();

  private final List<KeyedRows> tables =
      EntityType.ALL.stream().map(type -> new KeyedRows(type, draft)).toList();
  private final Path folder;
  private final Function<String, Blob> blobs;

  private final IntSupplier line;

  /** The line ends of the slices that have been appended. */
  private int appendedLineEnds;

  /**
   * Paths are read from {@code folder}. {@code line} gives the line that is being read, and
   * afterwards the last.
   */
  StoredRecords(Path folder, Function<String, Blob> blobs, IntSupplier line) {
    this.folder = folder;
    this.blobs = blobs;
    this.line = line;
  }

  KeyedRows rows(EntityType type) {
    return tables.get(type.index());
  }

  /** The row for a reference on the line that is being read. */
  int refer(EntityType type, long key) {
    return rows(type).refer(key, line);
  }

  /** Adds the records of the slice that follows, as if they had been read here. */
  void append(StoredRecords more) {
    Document theirs = more.draft.build();
    int linesBefore = lineEnds();
    int[][] rows = new int[tables.size()][];
    for (EntityType type : EntityType.ALL) {
      rows[type.index()] =
          type.equals(EntityType.SETTINGS)
              ? new int[] {0}
              : rows(type).append(more.rows(type), theirs, linesBefore);
    }
    Function<EntityType, int[]> rowsOf = type -> rows[type.index()];
    RowTransfer transfer =
        new RowTransfer(theirs, draft, (kind, row) -> rowsOf.apply(EntityType.of(kind))[row]);
    for (EntityType type : EntityType.ALL) {
      BitSet defined = more.rows(type).defined();
      if (!defined.isEmpty()) {
        int[] targets = rowsOf.apply(type).clone();
        Arrays.setAll(targets, row -> defined.get(row) ? targets[row] : -1);
        transfer.copyUnlinked(type, Runs.toTargets(targets));
      }
    }
    int[] scenes = rowsOf.apply(EntityType.SCENE);
    structure.append(more.structure, rowsOf.apply(EntityType.NODE), scenes);
    patches.append(more.patches, rowsOf.apply(EntityType.NODE));
    damage.append(more.damage, rowsOf);
    more.sceneSettings.forEach((name, scene) -> sceneSettings.put(name, scenes[scene]));
    appendedLineEnds += more.lineEnds();
  }

  private int lineEnds() {
    return line.getAsInt() - 1 + appendedLineEnds;
  }

  private final class RowNaming implements Naming {
    @Override
    public Json name(Kind kind, int row) {
      return Json.of(Keys.text(draft.before().key(EntityType.of(kind), row)));
    }

    @Override
    public int find(Kind kind, JsonCursor name) {
      long key = Keys.parse(name.text());
      if (key == 0) {
        throw name.mustBe(ProjectText.KEY_SYNTAX);
      }
      return refer(EntityType.of(kind), key);
    }

    @Override
    public Path findFile(JsonCursor name) {
      return folder.resolve(Naming.super.findFile(name)).normalize();
    }

    @Override
    public Blob findBlob(JsonCursor name) {
      return ResultLines.inlined(name.text()).orElseGet(() -> blobs.apply(name.text()));
    }
  }
}
