package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    label = "Ray",
    value =
        "Finds the first surface along a ray. Answers with `hit`, which is null or has the `node`, the `whole` model that it is a part of, the material `slot`, the `point`, the `normal` and the `distance`.")
public record CastRay(
    @Doc(unit = "m") Vector3dc origin,
    @Doc(otherwise = "[0, -1, 0]") Vector3dc direction,
    @Doc("Only these nodes and what is under them can be hit. If left out, all that is shown.") @Ref
        Ids among)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Vector3d unit = direction.normalize(new Vector3d());
    if (!unit.isFinite()) {
      throw new Refusal("A ray needs a direction that is not [0, 0, 0].");
    }
    draft
        .report()
        .answer(
            "hit",
            SceneIndex.of(draft)
                .pick(
                    new Ray(origin, unit),
                    node ->
                        among.isEmpty()
                            || among.stream().anyMatch(top -> document.nodes().isWithin(node, top)))
                .<Json>map(hit ->
                    JsonObject.EMPTY
                        .with("node", Find.key(document, hit.node()))
                        .with("whole", Find.key(document, document.whole(hit.node())))
                        .with("slot", hit.slot())
                        .with("point", Json.array(Decimals.round(new Vector3d(hit.point()))))
                        .with("normal", Json.array(Decimals.round(new Vector3d(hit.normal()))))
                        .with("distance", Json.of(Decimals.rounded(hit.point().distance(origin)))))
                .orElse(Json.Literal.NULL));
  }
}
