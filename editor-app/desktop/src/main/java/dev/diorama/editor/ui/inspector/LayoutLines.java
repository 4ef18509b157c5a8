package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.ScatterLayout.Area;
import dev.diorama.editor.document.ScatterLayout.Grid;
import dev.diorama.editor.document.ScatterLayout.Path;
import dev.diorama.editor.document.ScatterLayout.Ring;
import dev.diorama.editor.ui.common.Controls;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The settings of one kind of layout. They show while the scatter has that kind. */
final class LayoutLines<L extends ScatterLayout> {
  private static final double LEAST_STEP = 0.001;

  private final ScatterFields fields;
  private final Class<L> kind;

  private LayoutLines(ScatterFields fields, Class<L> kind) {
    this.fields = fields;
    this.kind = kind;
  }

  /** Those of every kind. */
  static Node of(ScatterFields fields) {
    return new VBox(area(fields), path(fields), grid(fields), ring(fields));
  }

  private static Node area(ScatterFields fields) {
    var lines = new LayoutLines<>(fields, Area.class);
    return lines.box(
        fields.nodes(
            "Surfaces",
            "cover",
            scatter -> scatter.layout() instanceof Area area ? area.surfaces() : Ids.EMPTY,
            (scatter, nodes) ->
                scatter.layout() instanceof Area area
                    ? scatter.with(area.over(nodes, area.dabs()))
                    : scatter),
        Controls.line(
            "Per m²",
            lines.number(
                "Density",
                "",
                0.01,
                Area::density,
                (a, density) ->
                    new Area(
                        a.surfaces(), a.dabs(), Math.max(density, 0), a.spacing(), a.maxSlope()))),
        Controls.line(
            "Spacing",
            lines.number(
                "Spacing",
                "",
                0.01,
                Area::spacing,
                (a, spacing) ->
                    new Area(
                        a.surfaces(), a.dabs(), a.density(), Math.max(spacing, 0), a.maxSlope()))),
        Controls.line(
            "Slope",
            lines.number(
                "Slope limit",
                "≤",
                0.5,
                Area::maxSlope,
                (a, slope) ->
                    new Area(
                        a.surfaces(),
                        a.dabs(),
                        a.density(),
                        a.spacing(),
                        Math.clamp(slope, 0, 90)))));
  }

  private static Node path(ScatterFields fields) {
    var lines = new LayoutLines<>(fields, Path.class);
    return lines.box(
        Controls.line(
            "Step",
            lines.number(
                "Step",
                "",
                0.01,
                Path::step,
                (p, step) -> new Path(p.points(), Math.max(step, LEAST_STEP), p.closed())),
            fields
                .all()
                .check(
                    "Closed",
                    scatter -> scatter.layout() instanceof Path path && path.closed(),
                    closed ->
                        fields.edit(scatter ->
                            lines.with(scatter, p -> new Path(p.points(), p.step(), closed))))));
  }

  private static Node grid(ScatterFields fields) {
    var lines = new LayoutLines<>(fields, Grid.class);
    return lines.box(
        Controls.line(
            "Count",
            lines.number(
                "Count",
                "X",
                0.1,
                g -> (double) g.columns(),
                (g, columns) -> new Grid(count(columns), g.rows(), g.stepX(), g.stepZ())),
            fields
                .all()
                .when(
                    scatter -> scatter.gallery() == null,
                    lines.number(
                        "Count",
                        "Z",
                        0.1,
                        g -> (double) g.rows(),
                        (g, rows) -> new Grid(g.columns(), count(rows), g.stepX(), g.stepZ())))),
        Controls.line(
            "Step",
            lines.number(
                "Step",
                "X",
                0.01,
                Grid::stepX,
                (g, x) -> new Grid(g.columns(), g.rows(), x, g.stepZ())),
            lines.number(
                "Step",
                "Z",
                0.01,
                Grid::stepZ,
                (g, z) -> new Grid(g.columns(), g.rows(), g.stepX(), z))));
  }

  private static Node ring(ScatterFields fields) {
    var lines = new LayoutLines<>(fields, Ring.class);
    return lines.box(
        Controls.line(
            "Radius",
            lines.number(
                "Radius", "", 0.02, Ring::radius, (r, radius) -> new Ring(radius, r.count()))),
        fields
            .all()
            .when(
                scatter -> scatter.gallery() == null,
                Controls.line(
                    "Count",
                    lines.number(
                        "Count",
                        "",
                        0.1,
                        r -> (double) r.count(),
                        (r, count) -> new Ring(r.radius(), count(count))))));
  }

  private static int count(double number) {
    return Math.clamp(Math.round(number), 1, Integer.MAX_VALUE);
  }

  private Node box(Node... lines) {
    return fields
        .all()
        .when(
            scatter -> kind.isInstance(scatter.layout()),
            Controls.styled(new VBox(lines), "lines"));
  }

  private Node number(
      String name,
      String letter,
      double perPixel,
      Function<L, Double> part,
      BiFunction<L, Double, L> with) {
    return fields.number(
        name,
        letter,
        perPixel,
        scatter -> kind.isInstance(scatter.layout()) ? part.apply(kind.cast(scatter.layout())) : 0,
        (scatter, value) -> with(scatter, layout -> with.apply(layout, value)));
  }

  private Scatter with(Scatter scatter, Function<L, L> change) {
    return scatter.with(change.apply(kind.cast(scatter.layout())));
  }
}
