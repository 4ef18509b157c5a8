package dev.diorama.assets.assimp;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.JsonCursor;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.lwjgl.assimp.AIScene;

/**
 * The change of basis from a file's units and axes to metres with Y up. It is baked into vertices
 * and translations, and is not left on a root node.
 *
 * @param world from the file's world to ours
 * @param local from the space of each of its nodes to that of ours. Any choice leaves the picture
 *     the same.
 */
record AxisConversion(Matrix4x3dc world, Matrix4x3dc local) {
  private static final Matrix4x3dc Z_UP = new Matrix4x3d(1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0, 0);

  static Matrix4x3d world(AIScene scene, ImportRequest request) {
    return switch (request.format()) {
      case FBX -> fbxWorld(JsonCursor.of("", AssimpValues.metadata(scene)));
      case COLLADA ->
          AssimpValues.matrix(Objects.requireNonNull(scene.mRootNode()).mTransformation());
      case OBJ, PLY, STL ->
          new Matrix4x3d(request.zUp() ? Z_UP : new Matrix4x3d())
              .scale(Decimals.widened(request.metres()));
    };
  }

  private static Matrix4x3d fbxWorld(JsonCursor settings) {
    Matrix3d axes = new Matrix3d().zero();
    List<String> names = List.of("CoordAxis", "UpAxis", "FrontAxis");
    for (int row = 0; row < 3; row++) {
      axes.set(
          Math.clamp((long) settings.get(names.get(row)).number(row), 0, 2),
          row,
          settings.get(names.get(row) + "Sign").number(1) < 0 ? -1 : 1);
    }
    double centimetres = Decimals.widened(settings.get("UnitScaleFactor").number(1));
    return new Matrix4x3d()
        .set3x3(axes.determinant() == 0 ? axes.identity() : axes)
        .scale(centimetres > 0 ? centimetres / 100 : 1);
  }

  /**
   * Exporters convert by rotating and scaling the top nodes, so a crate from Blender has a rotation
   * of 90 degrees and a scale of 100. This picks the local basis that undoes that for most of them.
   */
  static AxisConversion of(Matrix4x3dc world, List<SourceNode> tops) {
    double unit = world.getScale(new Vector3d()).x;
    int zUpVotes = 0;
    int metreVotes = 0;
    for (SourceNode top : tops) {
      Matrix4x3d placed = new Matrix4x3d(world).mul(top.local(SourceNode.ChainLink::rest));
      Vector3d scale = placed.getScale(new Vector3d());
      zUpVotes += (int) Math.signum(placed.m21() / scale.z - placed.m11() / scale.y);
      double size = Math.cbrt(scale.x * scale.y * scale.z);
      metreVotes += (int) Math.signum(Math.abs(Math.log(size / unit)) - Math.abs(Math.log(size)));
    }
    return new AxisConversion(
        world,
        new Matrix4x3d(zUpVotes > 0 ? Z_UP : new Matrix4x3d())
            .scale(metreVotes > 0 || unit == 0 ? 1 : unit));
  }
}
