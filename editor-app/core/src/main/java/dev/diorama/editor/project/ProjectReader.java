package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ParallelBlocks;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.Numbering;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.RowTransfer;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a document of the stored text that docs/project-format.md describes. */
final class ProjectReader {

  /**
   * The first eighth of the slices, up to so many, are parsed one by one while the parser is being
   * optimised. Until then its code counts its calls, and threads would contend for the counters.
   */
  private static final int MAX_SERIAL_SLICES = 16;

  private final StoredRecords records;
  private final Draft draft;
  private final Damage damage;

  private ProjectReader(StoredRecords records) {
    this.records = records;
    draft = records.draft;
    damage = records.damage;
  }

  static Outcome<Document> read(StoredParts parts, Path folder) {
    return read(parts, folder, ParallelBlocks.isParallel() ? StoredText.SLICE_BYTES : 0);
  }

  /** With 0 for {@code sliceBytes}, the text is parsed in one piece. */
  static Outcome<Document> read(StoredParts parts, Path folder, int sliceBytes) {
    Optional<StoredRecords> sliced =
        sliceBytes > 0 ? parseInSlices(parts, folder, sliceBytes) : Optional.empty();
    ProjectReader reader =
        new ProjectReader(
            sliced.orElseGet(
                () -> RecordReader.read(parts.text().stream(), folder, parts.blobs())));
    reader.warnOfAbsentRecords();
    reader.addResults(parts.results());
    return reader.regenerated(reader.assemble());
  }

  /**
   * Nothing if it is refused. A cut may have been wrong, and only a parser that has seen the whole
   * text can name the line of a fault.
   */
  static Optional<StoredRecords> parseInSlices(StoredParts parts, Path folder, int sliceBytes) {
    Function<Supplier<InputStream>, StoredRecords> parse =
        slice -> RecordReader.read(slice.get(), folder, parts.blobs());
    try {
      List<Supplier<InputStream>> slices = parts.text().slices(sliceBytes);
      int serial = Math.min(slices.size() / 8, MAX_SERIAL_SLICES);
      return Stream.concat(
              slices.stream().limit(serial).map(parse),
              slices.stream().skip(serial).gather(ParallelBlocks.mapping(parse)))
          .reduce((all, more) -> {
            all.append(more);
            return all;
          });
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  /** {@link NodeAssembly} deals with absent nodes, and an absent image has been unloaded. */
  private void warnOfAbsentRecords() {
    for (EntityType type : EntityType.ALL) {
      KeyedRows rows = records.rows(type);
      if (!type.equals(EntityType.NODE) && !type.equals(EntityType.IMAGE)) {
        IntStream.range(0, rows.size())
            .filter(row -> !rows.defined().get(row))
            .forEach(row ->
                damage.warn(
                    "line %d names a %s that has no record, and goes without it."
                        .formatted(rows.firstLine(row), type.name())));
      }
    }
  }

  private void addResults(Blob lines) {
    ResultLines.read(lines, records.naming)
        .forEach((root, regions) -> {
          if (root >= 0 && Recipes.of(draft.settle(), root) != null) {
            Recipes.RESULTS.set(draft, root, regions);
          }
        });
  }

  /** Lays the rows out by their order, and the nodes in the order of the tree. */
  private Document assemble() {
    if (draft.size(EntityType.SCENE) == 0) {
      draft.add(EntityType.SCENE);
    }
    if (draft.size(EntityType.FILE) == 0) {
      Library.OPENED.set(
          draft, draft.add(EntityType.FILE), GltfPassthrough.ofOpened(Document.empty().model()));
    }
    damage.dropDependents(draft);
    Numbering scenes = byOrder(draft.settle(), EntityType.SCENE);
    draft
        .model()
        .setDefaultScene(records.sceneSettings.getOrDefault(ProjectText.DEFAULT_SCENE, -1));
    draft.showScene(records.sceneSettings.getOrDefault(ProjectText.SHOWN_SCENE, scenes.oldId(0)));
    NodeAssembly assembly = new NodeAssembly(records, scenes.oldId(0));
    assembly.assemble();
    Document whole = draft.settle();
    Document document =
        RowTransfer.reordered(
            whole,
            type ->
                type.equals(EntityType.NODE)
                    ? assembly.treeOrder(whole, scenes)
                    : byOrder(whole, type));
    ModelCheck.references(document.model());
    ModelCheck.content(document.model());
    return document;
  }

  /** An unloaded image keeps its row, by which its textures are known to be empty. */
  private static Numbering byOrder(Document document, EntityType type) {
    Ids rows =
        Ids.of(
            IntStream.range(0, document.size(type))
                .filter(row -> document.has(type, row) || type.equals(EntityType.IMAGE))
                .boxed()
                .sorted(
                    Comparator.<Integer>comparingDouble(row -> document.order(type, row))
                        .thenComparing(row -> document.key(type, row), Long::compareUnsigned))
                .mapToInt(row -> row));
    return new Numbering(document.size(type), Selection.of(rows).toBitSet(), rows);
  }

  /** Generates again the regions whose stored results no longer fit their inputs. */
  private Outcome<Document> regenerated(Document document) {
    Draft fresh = new Draft(document, Selection.EMPTY);
    Regeneration regeneration = new Regeneration(fresh);
    regeneration
        .inOrder()
        .forEach(root -> damage.unlessRefused(document, root, () -> regeneration.update(root)));
    return damage.outcome(fresh.build(), fresh.report().notices());
  }
}
