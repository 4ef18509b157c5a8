package dev.diorama.editor.ui.view;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.Node;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A line from each node whose property names another, with an arrowhead at that one. */
final class LinkLines {
  private static final int MAX_SHOWN = 500;
  private static final double ARROW_PIXELS = 12;

  private final WorldLines plain = new WorldLines("link");
  private final WorldLines chosen = new WorldLines("chosen");
  private final Group group = new Group(plain.node(), chosen.node());
  private List<Object> source = List.of();
  private List<NodeLinks.Link> links = List.of();

  LinkLines() {
    group.setManaged(false);
  }

  Node node() {
    return group;
  }

  void show(World world, Selection selection, Projection view) {
    Document document = world.document();
    List<Object> now = List.of(document.nodes().rests(), document.flags());
    if (group.isVisible() && !now.equals(source)) {
      source = now;
      links = NodeLinks.all(document);
    }
    Predicate<NodeLinks.Link> isChosen =
        link -> selection.contains(link.from()) || selection.contains(link.to());
    Stream.concat(links.stream().filter(isChosen), links.stream().filter(isChosen.negate()))
        .filter(link -> group.isVisible() && world.isShown(link.from()) && world.isShown(link.to()))
        .limit(MAX_SHOWN)
        .forEach(link ->
            arrow(
                isChosen.test(link) ? chosen : plain,
                world.origin(link.from(), new Vector3d()),
                world.origin(link.to(), new Vector3d()),
                view));
    plain.show();
    chosen.show();
  }

  private static void arrow(WorldLines lines, Vector3dc from, Vector3dc to, Projection view) {
    lines.add(from, to, view);
    Vector3d back =
        from.sub(to, new Vector3d()).normalize(ARROW_PIXELS * view.pixelSize(view.depth(to)));
    Vector3d aside = view.forward().cross(back).mul(0.4);
    lines.add(new Vector3d(to).add(back).add(aside), to, view);
    lines.add(new Vector3d(to).add(back).sub(aside), to, view);
  }
}
