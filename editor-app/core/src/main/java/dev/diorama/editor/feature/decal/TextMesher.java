package dev.diorama.editor.feature.decal;

import dev.diorama.assets.builtin.Typeface;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Trapezoids;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/** Lays a text out in lines, and extrudes its letters, its board and its post. */
final class TextMesher {
  /** In heights of a capital letter. */
  private static final double LINE_PITCH = 1.6;

  private static final double DESCENT = 0.3;
  private static final double PADDING = 0.5;
  private static final double BOARD_THICKNESS = 0.2;

  /** Flat letters lie this far before what they are on. */
  private static final double LIFT = 0.02;

  private final Lettering text;
  private final Map<Integer, Typeface.Glyph> glyphs = new HashMap<>();
  private final MeshBuilder letters = new MeshBuilder();
  private final MeshBuilder board = new MeshBuilder();

  TextMesher(Lettering text) {
    this.text = text;
  }

  List<GeneratedMeshes.Slot> slots() {
    double size = text.size();
    List<String> lines =
        Normalizer.normalize(text.content(), Normalizer.Form.NFC)
            .replace('\t', ' ')
            .lines()
            .flatMap(this::wrapped)
            .toList();
    double width = lines.stream().mapToDouble(this::width).max().orElse(0);
    double foot = text.board() ? text.post() + PADDING * size : 0;
    double top = foot + (DESCENT + 1 + LINE_PITCH * Math.max(lines.size() - 1, 0)) * size;
    for (int line = 0; line < lines.size(); line++) {
      double own = width(lines.get(line));
      double baseline = top - (1 + LINE_PITCH * line) * size;
      double left =
          switch (text.align()) {
            case LEFT -> -width / 2;
            case CENTRE -> -own / 2;
            case RIGHT -> width / 2 - own;
          };
      var _ =
          layOut(
              lines.get(line), (glyph, pen) -> letter(glyph, new Vector2d(left + pen, baseline)));
    }
    if (text.board()) {
      double thickness = BOARD_THICKNESS * size;
      box(
          width / 2 + PADDING * size,
          text.post(),
          top + (PADDING + DESCENT / 2) * size,
          -thickness,
          0);
      if (text.post() > 0) {
        box(thickness, -thickness, top, -3 * thickness, -thickness);
      }
    }
    return List.of(
        new GeneratedMeshes.Slot(letters, SlotLook.PLAIN.withTint(text.colour())),
        new GeneratedMeshes.Slot(board, SlotLook.PLAIN.withTint(text.boardColour())));
  }

  private Stream<String> wrapped(String paragraph) {
    List<String> lines = new ArrayList<>();
    for (String word : paragraph.split(" ", -1)) {
      if (lines.isEmpty()
          || (text.wrap() > 0 && width(lines.getLast() + " " + word) > text.wrap())) {
        lines.add(word);
      } else {
        lines.add(lines.removeLast() + " " + word);
      }
    }
    return lines.stream();
  }

  private double width(String line) {
    return layOut(line, (_, _) -> {});
  }

  /** Visits each glyph with its distance from the line's start, and returns the line's width. */
  private double layOut(String line, ObjDoubleConsumer<Typeface.Glyph> action) {
    double pen = 0;
    int last = ' ';
    for (int each : line.codePoints().toArray()) {
      Typeface.Glyph glyph = glyphs.computeIfAbsent(each, Typeface::glyph);
      pen += Typeface.kerning(last, each) * text.size();
      action.accept(glyph, pen);
      pen += glyph.advance() * text.size();
      last = each;
    }
    return pen;
  }

  private void letter(Typeface.Glyph glyph, Vector2dc origin) {
    double back = text.depth() > 0 ? 0 : LIFT * text.size();
    extrude(
        letters,
        glyph.outlines().stream()
            .map(outline ->
                outline.stream()
                    .<Vector2dc>map(at -> new Vector2d(origin).fma(text.size(), at))
                    .toList())
            .toList(),
        back,
        back + text.depth());
  }

  private void box(double halfWidth, double bottom, double top, double back, double front) {
    extrude(
        board,
        List.of(
            List.of(
                new Vector2d(-halfWidth, bottom),
                new Vector2d(-halfWidth, top),
                new Vector2d(halfWidth, top),
                new Vector2d(halfWidth, bottom))),
        back,
        front);
  }

  /**
   * Outlines run clockwise about what they fill, as TrueType's do. With no thickness, there is only
   * the front.
   */
  private static void extrude(
      MeshBuilder mesh, List<List<Vector2dc>> outlines, double back, double front) {
    Trapezoids.fill(
        outlines,
        corners -> {
          mesh.polygon(
              corners.stream().map(at -> new Vector3d(at, front)).toList(), new Vector3d(0, 0, 1));
          if (front > back) {
            mesh.polygon(
                corners.reversed().stream().map(at -> new Vector3d(at, back)).toList(),
                new Vector3d(0, 0, -1));
          }
        });
    if (front > back) {
      outlines.forEach(outline -> sides(mesh, outline, back, front));
    }
  }

  private static void sides(MeshBuilder mesh, List<Vector2dc> outline, double back, double front) {
    for (int i = 0; i < outline.size(); i++) {
      Vector2dc from = outline.get(i);
      Vector2dc to = outline.get((i + 1) % outline.size());
      if (!from.equals(to)) {
        mesh.polygon(
            List.of(
                new Vector3d(from, front),
                new Vector3d(to, front),
                new Vector3d(to, back),
                new Vector3d(from, back)),
            new Vector3d(from.y() - to.y(), to.x() - from.x(), 0));
      }
    }
  }
}
