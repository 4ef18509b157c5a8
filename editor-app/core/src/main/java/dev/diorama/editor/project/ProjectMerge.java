package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.feature.conflict.ConflictSummary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of projects, in either container. It also serves as git's merge driver, whose
 * files have no data folders: git merges those itself.
 */
public final class ProjectMerge {
  /** The merged records, with the blobs and the results of all three versions. */
  private record Merged(RecordSet set, Blob text, List<Blob> lines, List<Revision> versions)
      implements StoredForm {
    @Override
    public int records() {
      return set.items().size();
    }

    @Override
    public int chunks() {
      return 1;
    }

    @Override
    public void writeChunk(int index, OutputStream out) throws IOException {
      text.writeTo(out);
    }

    @Override
    public List<Blob> results(boolean inline) {
      return lines;
    }

    /** The hash of a source file names none. */
    @Override
    public Map<String, Blob> blobs() {
      Map<String, Blob> blobs = new TreeMap<>();
      Stream.concat(Stream.of(text), lines.stream())
          .flatMap(RecordSet::hashes)
          .distinct()
          .forEach(hash ->
              versions.stream()
                  .flatMap(version -> version.blob(hash).stream())
                  .findFirst()
                  .ifPresent(blob -> blobs.put(hash, blob)));
      return blobs;
    }
  }

  private ProjectMerge() {}

  /**
   * Merges into {@code ours}, and returns a sentence for each thing that is left to the user.
   *
   * @param inWorkTree where git will put the result, if it is the one that merges
   */
  public static List<String> merge(Path base, Path ours, Path theirs, @Nullable Path inWorkTree) {
    RecordMerger merger;
    Merged merged;
    Optional<ZipContainer> zip;
    try (Revision old = Revision.of(base, ReadAccess.STRICT);
        Revision own = Revision.of(ours, ReadAccess.STRICT);
        Revision other = Revision.of(theirs, ReadAccess.STRICT)) {
      if (!own.hasOwnKeys() || !other.hasOwnKeys()) {
        throw new Refusal(
            "%s has no lasting keys to merge by: it is no project, or was saved by Diorama 0.2 or before. Save it with this version before you branch."
                .formatted(own.hasOwnKeys() ? theirs : ours));
      }
      merger = new RecordMerger(old.records(), own.records(), other.records());
      merged =
          new Merged(
              merger.merged(),
              merger.merged().text(),
              lines(old, own, other),
              List.of(own, other, old));
      zip = ProjectFile.isZip(ours) ? Optional.of(new ZipContainer(merged)) : Optional.empty();
      if (zip.isEmpty() && ProjectFile.isText(ours)) {
        TextContainer.write(merged, ours, Progress.NONE);
      } else if (zip.isEmpty()) {
        TextContainer.writeText(merged, ours, Progress.NONE, () -> {});
      }
    }
    // Windows cannot replace a file that is open.
    zip.ifPresent(whole -> whole.write(ours, Progress.NONE));
    List<String> left =
        new ArrayList<>(merger.conflicts().stream().map(ConflictSummary::sentence).toList());
    if (inWorkTree != null
        && zip.isEmpty()
        && keepBlobs(merger.restored(), inWorkTree)
        && left.isEmpty()) {
      left.add(
          "One branch uses data that the other removed. Open the project and save it, to put that data back.");
    }
    return left;
  }

  /** Those of both sides, without the ones that either has dropped. */
  private static List<Blob> lines(Revision base, Revision ours, Revision theirs) {
    Set<Blob> old = Set.copyOf(ResultLines.split(base.parts().results()));
    List<Blob> own = ResultLines.split(ours.parts().results());
    List<Blob> other = ResultLines.split(theirs.parts().results());
    Set<Blob> inBoth = new HashSet<>(own);
    inBoth.retainAll(Set.copyOf(other));
    return Stream.concat(own.stream(), other.stream())
        .filter(line -> !old.contains(line) || inBoth.contains(line))
        .distinct()
        .toList();
  }

  /**
   * Git removes the blobs that one branch removed, though their records are back. It says whether
   * there were any.
   */
  private static boolean keepBlobs(List<RecordSet.Item> restored, Path project) {
    DataFolder data = DataFolder.of(project);
    List<Blob> blobs =
        restored.stream()
            .flatMap(item -> RecordSet.hashes(item.text()))
            .distinct()
            .flatMap(hash -> Git.lastContent(data.path().resolve(hash)).stream())
            .toList();
    blobs.forEach(data::keep);
    return !blobs.isEmpty();
  }
}
