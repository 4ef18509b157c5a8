package dev.diorama.editor.feature.tiles;

import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.ModelProbe;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;

/**
 * What a model's geometry says of it as a tile.
 *
 * @param arms the sides that it connects to, as a mask of headings: those whose middle is higher or
 *     lower than their ends, as a street's is between its kerbs
 * @param surface the height that things stand at on it
 */
record TileShape(PaintTiles.Layer layer, int arms, double surface) {
  /** A model that spans this share of a cell fills it. */
  private static final double FULL = 0.9;

  static TileShape of(ModelProbe probe, TileGrid grid) {
    Vector3d size = probe.bounds().size();
    long filled =
        DoubleStream.of(size.x, size.z).filter(side -> side >= FULL * grid.size()).count();
    int arms =
        grid.shape() == TileGrid.Shape.SQUARE
            ? Heading.mask(side -> connects(probe, side, grid.size()))
            : 0;
    double surface = probe.bounds().isEmpty() ? 0 : probe.mainSurface(1, true);
    boolean isWall = filled == 1 || Integer.bitCount(arms) > 1;
    return new TileShape(
        filled == 2
            ? PaintTiles.Layer.GROUND
            : isWall ? PaintTiles.Layer.WALLS : PaintTiles.Layer.PROPS,
        arms,
        surface < grid.size() / 3 ? surface : 0);
  }

  private static boolean connects(ModelProbe probe, Heading side, double cell) {
    DoubleUnaryOperator height =
        along ->
            probe.surface(
                new Vector3d(0.485 * side.x + along * side.z, 0, 0.485 * side.z + along * side.x)
                    .mul(cell),
                1,
                true);
    // A street's very middle may have a painted line.
    double middle = height.applyAsDouble(0.08);
    return Double.isFinite(middle)
        && DoubleStream.of(-0.46, 0.46)
            .map(height)
            .allMatch(end -> !(Math.abs(end - middle) < 0.005 * cell));
  }
}
