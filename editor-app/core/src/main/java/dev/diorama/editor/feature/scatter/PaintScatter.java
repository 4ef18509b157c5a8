package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

@Doc(
    "Adds touches of the brush to a scatter that was painted. What had been erased within them comes back.")
public record PaintScatter(
    @Doc(required = true) @Ref int node,
    @Doc("In the space of the scatter's group.") List<ScatterLayout.Dab> dabs,
    @Doc("More surfaces.") @Ref Ids over,
    @Doc("More to keep clear of.") @Ref Ids avoid)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Scattering scatter =
        Scattering.COMPONENT.get(document, Targets.require(document, EntityType.NODE, node));
    if (scatter == null
        || !(scatter.layout() instanceof ScatterLayout.Area area)
        || area.dabs().isEmpty()) {
      throw new Refusal("%s is no painted scatter.".formatted(NodeNames.of(document, node)));
    }
    Ids surfaces = Ids.of(IntStream.concat(scatter.over().stream(), over.stream()).distinct());
    Selection covered = Selection.of(surfaces.stream().filter(row -> row >= 0));
    Scattering.COMPONENT.set(
        draft,
        node,
        scatter
            .with("layout", area.with(Stream.concat(area.dabs().stream(), dabs.stream()).toList()))
            .with("over", surfaces)
            .with(
                "avoid",
                Ids.of(
                    IntStream.concat(scatter.avoid().stream(), avoid.stream())
                        .distinct()
                        .filter(row ->
                            row >= 0
                                && (!covered.contains(row)
                                    || Terrain.COMPONENT.has(document, row))))));
    Revert.restore(
        draft,
        document.nodes().children(node).stream()
            .filter(child -> document.isDeleted(child) && document.is(Flag.GENERATED, child))
            .filter(erased ->
                dabs.stream()
                    .anyMatch(
                        dab -> dab.holds(document.nodes().translation(erased, new Vector3d())))));
  }
}
