package dev.diorama.editor;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Import;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.workspace.ExportTargets;
import dev.diorama.editor.workspace.script.CommandRegistry;
import dev.diorama.editor.workspace.script.ScriptNaming;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a user does, in a few words, for tests with no window. */
public final class Scenes {
  public static final CommandRegistry REGISTRY = new CommandRegistry(List.of());

  private Scenes() {}

  public static State empty() {
    return new State(Document.empty());
  }

  public static State open(Path... files) {
    return new State(Opener.open(List.of(files), ReadAccess.STRICT, Progress.NONE).value());
  }

  public static Change importing(Path... files) {
    return prepare(new Import(files), Document.empty(), _ -> {});
  }

  /** Every source is trusted. */
  public static Change prepare(Task task, Document document, Consumer<String> warn) {
    return task.prepare(
        new Task.Context(document, ReadAccess.STRICT, _ -> true, Progress.NONE, warn, _ -> {}));
  }

  /** Sends commands as a script would, with single quotes for double ones. */
  public static State send(State state, String... commands) {
    State next = state;
    for (String text : commands) {
      next = next.after(change(next, text));
    }
    return next;
  }

  /** A path as it stands in a command's string, where Windows' separators need escaping. */
  public static String escaped(Path file) {
    return file.toString().replace("\\", "\\\\");
  }

  public static Change change(State state, String command) {
    Command read =
        REGISTRY.read(
            JsonText.parse(Blob.of(command.replace('\'', '"'))),
            new ScriptNaming(state.document(), new EditContext()));
    return read instanceof Task task ? prepare(task, state.document(), _ -> {}) : (Change) read;
  }

  /** What the user is told of a change. */
  public static List<String> notices(State state, Change change) {
    Draft draft = state.draft(new EditContext());
    state.after(change, draft);
    return draft.report().notices();
  }

  /** A change that a test makes with no command. */
  public static Change editing(Consumer<Draft> edit) {
    return new Change() {
      @Override
      public String label() {
        return "Test";
      }

      @Override
      public void apply(Draft draft) {
        edit.accept(draft);
      }
    };
  }

  public static Change scatter(String name, Vector3dc position, Scattering recipe) {
    return editing(
        draft -> Scattering.COMPONENT.set(draft, draft.addNode("", name, position), recipe));
  }

  public static Change rescatter(int root, Scattering recipe) {
    return editing(draft -> Scattering.COMPONENT.set(draft, root, recipe));
  }

  public static State withShapes() {
    return new State(AddShapes.into(Document.empty()));
  }

  public static Document read(Path project) {
    return ProjectFile.read(project).value();
  }

  public static PreparedExport prepare(Export export) {
    return ExportTargets.prepare(export, Web.NO_CACHE, Progress.NONE);
  }

  public static State place(State state, String model, double x, double y, double z) {
    int id =
        state.document().library().models().stream()
            .filter(each -> each.name().equals(model))
            .findFirst()
            .orElseThrow()
            .root();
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
    return select(state, pattern).after(new Delete(Targets.SELECTION));
  }

  /** With a copy of the live nodes whose names match. */
  public static State duplicate(State state, String pattern) {
    return select(state, pattern).after(new Duplicate(Targets.SELECTION));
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
