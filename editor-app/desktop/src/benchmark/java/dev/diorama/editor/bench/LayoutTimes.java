package dev.diorama.editor.bench;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Reload;
import dev.diorama.editor.feature.rooms.AddRooms;
import dev.diorama.editor.feature.rooms.PaintRooms;
import dev.diorama.editor.feature.rooms.Site;
import dev.diorama.editor.feature.table.AddTable;
import dev.diorama.editor.feature.table.TableColumns;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.EditSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Times rooms of 100,000 cells and a table of 100,000 rows, as a Markdown table. */
public final class LayoutTimes {
  private static final int SIDE = 317;
  private static final int RUNS = 60;

  private final EditSession session = new EditSession(_ -> {});

  private LayoutTimes() {
    session.open(AddShapes.into(Document.empty()), SceneIndex.EMPTY);
  }

  /** The one argument is a folder to work in. */
  public static void main(String[] args) throws IOException {
    System.out.println("| work | ms |\n| --- | --- |");
    new LayoutTimes().rooms();
    new LayoutTimes().table(Path.of(args[0], "plots.csv"));
  }

  private void rooms() {
    List<Site> cells =
        IntStream.range(0, SIDE * SIDE).mapToObj(at -> Site.cell(at % SIDE, at / SIDE, 0)).toList();
    print(
        "add rooms of 100,000 cells",
        time(() -> new AddRooms("", List.of(), List.of(), List.of(), cells, new Vector3d())));
    int node = session.selection().active();
    double[] times =
        IntStream.range(0, RUNS)
            .mapToDouble(run ->
                time(() -> new PaintRooms(node, List.of(cells.get(run / 2 * 3001)), run % 2 == 0)))
            .sorted()
            .toArray();
    print("erase or paint one of them, median of " + RUNS, times[RUNS / 2]);
  }

  private void table(Path file) throws IOException {
    Files.write(file, rows(0));
    print(
        "add a table of 100,000 rows",
        time(() -> prepare(new AddTable(file, "", TableColumns.BY_NAME, -1))));
    Files.write(file, rows(1));
    print("reload it with every hundredth row moved", time(() -> prepare(new Reload(List.of()))));
  }

  private static List<String> rows(int shift) {
    return Stream.concat(
            Stream.of("id,model,x,z,turn,owner,price"),
            IntStream.range(0, 100_000)
                .mapToObj(row ->
                    "p%d,cube,%d.5,%d,%d,owner %d,%d"
                        .formatted(
                            row,
                            row % SIDE + (row % 100 == 0 ? shift : 0),
                            row / SIDE,
                            row % 360,
                            row % 977,
                            row)))
        .toList();
  }

  private Change prepare(Task task) {
    return task.prepare(
        new Task.Context(
            session.document(),
            ReadAccess.STRICT,
            _ -> true,
            Progress.NONE,
            System.err::println,
            _ -> {}));
  }

  /** With the world's update, which a picture waits for. */
  private double time(Supplier<Change> change) {
    long start = System.nanoTime();
    session.history().apply(change.get());
    var _ = session.world();
    return (System.nanoTime() - start) / 1e6;
  }

  private static void print(String work, double milliseconds) {
    System.out.printf(Locale.ROOT, "| %s | %,.0f |%n", work, milliseconds);
  }
}
