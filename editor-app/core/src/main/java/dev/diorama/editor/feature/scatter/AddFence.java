package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

@Doc(
    label = "Fence",
    value =
        "Adds a scatter whose instances follow a curve and its terrain, and leave gaps for the terrain's other roads and its lakes. Answers with its key as `node`.")
public record AddFence(
    String name,
    @Doc(required = true) List<Scattering.Choice> models,
    @Doc(value = "A road or another curve.", required = true) @Ref int along,
    @Doc("If left out, both sides of a road.") ScatterLayout.@Nullable Side side,
    @Doc(
            value = "From the curve's edge. If left out, 0.8 m from a road's.",
            unit = "m",
            min = -Curve.WIDEST,
            max = 10_000)
        @Nullable Double offset,
    @Doc(
            value =
                "They then stand upright at this interval, as lamp posts do. If left out, they meet end to end along their X axes.",
            unit = "m",
            min = 0.001)
        @Nullable Double every,
    @Doc(min = 1e-6, otherwise = "1") double scale)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Curve curve = Curve.COMPONENT.get(document, Targets.require(document, EntityType.NODE, along));
    if (curve == null) {
      throw new Refusal("%s is no road or curve.".formatted(NodeNames.of(document, along)));
    }
    double length =
        models.stream()
            .mapToDouble(choice ->
                World.of(draft)
                    .modelBounds(document.library().require(choice.model()).root())
                    .size()
                    .x)
            .filter(each -> each > 1e-3)
            .max()
            .orElse(1);
    boolean isRoad = curve.width() > 0;
    Ids terrain = document.has(EntityType.NODE, curve.over()) ? Ids.of(curve.over()) : Ids.EMPTY;
    ScatterLayout layout =
        new ScatterLayout.Along(
            along,
            Objects.requireNonNullElse(every, Math.max(Decimals.rounded(length * scale), 0.001)),
            Objects.requireNonNullElse(
                side, isRoad ? ScatterLayout.Side.BOTH : ScatterLayout.Side.RIGHT),
            Objects.requireNonNullElse(offset, isRoad ? 0.8 : 0),
            every == null);
    new Scatter(
            name,
            models,
            terrain,
            terrain,
            0.5,
            null,
            null,
            layout,
            new Vector3d(),
            scale,
            false,
            1)
        .apply(draft);
  }
}
