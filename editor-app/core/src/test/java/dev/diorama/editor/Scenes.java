package dev.diorama.editor;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.project.Importer;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** What a user does, in a few words, for tests with no window. */
public final class Scenes {
  private Scenes() {}

  public static State empty() {
    return new State(Document.empty());
  }

  public static State open(Path... files) {
    return new State(Opener.open(List.of(files), ReadAccess.STRICT, Progress.NONE).value());
  }

  public static Edit importing(Path... files) {
    return Importer.read(List.of(files), ReadAccess.STRICT, Progress.NONE).value();
  }

  public static State place(State state, String model, double x, double y, double z) {
    int id =
        state.document().library().models().stream()
            .filter(each -> each.name().equals(model))
            .findFirst()
            .orElseThrow()
            .id();
    return state.after(new Place(id, new Vector3d(x, y, z)));
  }

  /** The live nodes whose names match. */
  public static IntStream nodes(Document document, String pattern) {
    return IntStream.range(0, document.nodes().size())
        .filter(node -> document.isLive(node) && document.nodes().name(node).matches(pattern));
  }

  /** The names of the shown scene's nodes, in the tree's order. */
  public static List<String> names(Document document) {
    List<String> names = new ArrayList<>();
    document
        .nodes()
        .descend(
            document.roots(),
            node -> document.isLive(node) && names.add(document.nodes().name(node)));
    return names;
  }

  /** The one live node whose name matches. */
  public static int node(Document document, String pattern) {
    return nodes(document, pattern)
        .reduce((a, b) -> {
          throw new AssertionError("more than one node is called " + pattern);
        })
        .orElseThrow();
  }

  public static State select(State state, String pattern) {
    BitSet chosen = new BitSet();
    nodes(state.document(), pattern).forEach(chosen::set);
    return new State(state.document(), Selection.of(chosen));
  }

  public static int image(Document document, String name) {
    return document
        .images()
        .filter(id -> document.model().image(id).name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public static Path export(Document document, Path glb) {
    GltfWriter.writeGlb(FlatScene.of(document).model(), glb, Progress.NONE);
    return glb;
  }

  /** Whether the file has these bytes anywhere. */
  public static boolean holds(Path file, Blob bytes) {
    Blob whole = Blob.read(file);
    return IntStream.rangeClosed(0, whole.size() - bytes.size())
        .anyMatch(at -> whole.slice(at, bytes.size()).equals(bytes));
  }

  /** The document without the live nodes whose names match. */
  public static State delete(State state, String pattern) {
    return select(state, pattern).after(new Delete());
  }

  /** With a copy of the live nodes whose names match. */
  public static State duplicate(State state, String pattern) {
    return select(state, pattern).after(new Duplicate());
  }

  /** With these files in its library. */
  public static State withModels(State state, Path... files) {
    return state.after(importing(files));
  }

  /** Saved as a project, and opened again. */
  public static State reopened(State state, Path project) {
    ProjectFile.write(state.document(), project, Progress.NONE);
    return open(project);
  }
}
