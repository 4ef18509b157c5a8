package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.Earthwork;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;

/**
 * What the nodes that a scatter names stand for, in the space of its group. Terrains and curves go
 * by their heights and outlines, and all else by its meshes.
 *
 * @param areas the closed curves among its surfaces, to which it keeps
 * @param clearOf the curves among what it avoids, and the roads and lakes of the terrains there
 * @param toWorld for altitudes
 */
record ScatterInputs(
    InputMeshes over,
    List<TerrainSurface> terrains,
    List<Spline> areas,
    InputMeshes avoid,
    List<Spline> clearOf,
    Matrix4x3dc toWorld) {

  static ScatterInputs of(Scattering scatter, Draft draft, int root) {
    int followed = scatter.layout() instanceof ScatterLayout.Along along ? along.curve() : -1;
    return of(scatter.over(), scatter.avoid(), followed, draft, root);
  }

  /** {@code followed} is a curve that is not kept clear of, or -1. */
  static ScatterInputs of(Ids over, Ids avoid, int followed, Draft draft, int root) {
    World world = World.of(draft);
    Document document = world.document();
    int[] areas = areas(over, document).filter(world::isPresent).toArray();
    Set<Integer> underAreas =
        terrainsOf(IntStream.of(areas), document).boxed().collect(Collectors.toSet());
    List<TerrainSurface> terrains =
        Terrain.all(world)
            .filter(node -> underAreas.contains(node) || isIn(over, node, document))
            .boxed()
            .flatMap(node -> TerrainSurface.of(draft, node, root).stream())
            .toList();
    IntPredicate isAvoided =
        node ->
            isIn(avoid, node, document)
                || (Recipes.of(document, node) instanceof Earthwork
                    && terrainsOf(IntStream.of(node), document)
                        .anyMatch(terrain -> isIn(avoid, terrain, document))
                    && !isIn(over, node, document));
    return new ScatterInputs(
        new InputMeshes(
            world,
            root,
            over,
            maker -> terrains.stream().anyMatch(terrain -> terrain.node() == maker)),
        terrains,
        IntStream.of(areas).mapToObj(node -> Spline.of(world, node, root)).toList(),
        new InputMeshes(
            world,
            root,
            avoid,
            maker ->
                Curve.COMPONENT.has(document, maker) || Terrain.COMPONENT.has(document, maker)),
        Curve.all(document)
            .filter(node -> node != followed && world.isPresent(node))
            .filter(isAvoided)
            .mapToObj(node -> Spline.of(world, node, root))
            .toList(),
        world.matrix(root, new Matrix4x3d()));
  }

  /** See {@link Recipe#watched}. */
  static IntStream watched(Ids over, Ids avoid, Document document) {
    return IntStream.concat(
            terrainsOf(areas(over, document), document),
            Curve.all(document)
                .flatMap(node -> terrainsOf(IntStream.of(node), document))
                .filter(terrain -> isIn(avoid, terrain, document)))
        .distinct()
        .flatMap(terrain -> Ground.sources(document, terrain));
  }

  /** A lake is a surface of its own, and no area. */
  private static IntStream areas(Ids over, Document document) {
    return Curve.all(document)
        .filter(node ->
            Objects.requireNonNull(Curve.COMPONENT.get(document, node)).isArea()
                && Recipes.of(document, node) == null
                && isIn(over, node, document));
  }

  private static IntStream terrainsOf(IntStream curves, Document document) {
    return curves
        .map(node -> Objects.requireNonNull(Curve.COMPONENT.get(document, node)).over())
        .filter(terrain -> terrain >= 0);
  }

  private static boolean isIn(Ids groups, int node, Document document) {
    return groups.stream().anyMatch(group -> group >= 0 && document.nodes().isWithin(node, group));
  }

  boolean hasSurfaces() {
    return !over.all().isEmpty() || !terrains.isEmpty();
  }

  /** The boxes within which an area can have instances, unless it is painted. */
  List<Bounds> extent() {
    return areas.isEmpty()
        ? Stream.concat(
                over.all().stream().map(InputMeshes.Placed::box),
                terrains.stream().map(TerrainSurface::box))
            .toList()
        : areas.stream().map(Spline::box).toList();
  }

  /** Of the terrains under a box; 0 if there are none. */
  long terrainsHash(Bounds box, boolean withLayers) {
    return terrains.stream().mapToLong(terrain -> terrain.hash(box, withLayers)).sum();
  }
}
