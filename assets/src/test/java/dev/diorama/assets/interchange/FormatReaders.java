package dev.diorama.assets.interchange;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.obj.ObjWriter;
import dev.diorama.assets.usd.UsdzWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What other makers' programs read from our OBJ and USDZ files. */
final class FormatReaders {
  private static final String USD_TRIANGLES =
      """
      import sys
      from pxr import Gf, Usd, UsdGeom
      places = UsdGeom.XformCache()
      stage = Usd.Stage.Open(sys.argv[1])
      for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
          if mesh := UsdGeom.Mesh(prim):
              world, points = places.GetLocalToWorldTransform(prim), mesh.GetPointsAttr().Get()
              indices = list(mesh.GetFaceVertexIndicesAttr().Get())
              for first in range(0, len(indices), 3):
                  corners = indices[first:first + 3][::-1 if world.GetDeterminant() < 0 else 1]
                  print('triangle', *(n for at in corners for n in [*world.Transform(Gf.Vec3d(points[at])), 0, 0]))
      """;

  private FormatReaders() {}

  /** The triangles of a model's OBJ and of its USDZ, without UVs. */
  static List<Triangles> triangles(Model model, Path folder) throws IOException {
    ObjWriter.write(model, folder.resolve("out.obj"), Progress.NONE);
    UsdzWriter.write(model, folder.resolve("out.usdz"), Progress.NONE);
    return List.of(
        objTriangles(folder.resolve("out.obj")),
        Triangles.parse(ExternalTool.python(USD_TRIANGLES).run(folder.resolve("out.usdz"))));
  }

  /** The readers at hand all narrow an OBJ's positions to floats. */
  private static Triangles objTriangles(Path obj) throws IOException {
    List<String> lines = Files.readAllLines(obj);
    List<String> vertices =
        lines.stream()
            .filter(line -> line.startsWith("v "))
            .map(line -> line.substring(1) + " 0 0")
            .toList();
    return Triangles.parse(
        lines.stream()
            .filter(line -> line.startsWith("f "))
            .map(face ->
                Stream.of(face.split(" ", -1))
                    .skip(1)
                    .map(corner -> vertices.get(Integer.parseInt(corner.split("/", -1)[0]) - 1))
                    .collect(Collectors.joining("", "triangle", "\n")))
            .collect(Collectors.joining()));
  }
}
