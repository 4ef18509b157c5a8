package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.SearchQuery;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

@Doc(
    "Searches the shown scene as the tree's search does. Answers with `nodes`, each with its `key`, its `name` and its `position` in the world, and where it has them its `parent`'s key and its `model`.")
public record Find(
    @Doc(
            "Words that a node must all have, in its name or its properties. `key=value` asks for just that property. If left out, every node.")
        String query,
    @Doc("Only among these nodes.") @Nullable Targets among,
    @Doc("Only among this node's children.") @Ref int parent,
    @Doc(value = "The most to answer with.", min = 0) @Nullable Integer limit)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    IntStream candidates =
        among != null
            ? among.in(draft).stream()
                .filter(node -> parent < 0 || document.nodes().parent(node) == parent)
            : parent >= 0
                ? document.nodes().children(parent).stream()
                : IntStream.range(0, document.nodes().size());
    SearchQuery search = new SearchQuery(query);
    ScriptNaming naming = new ScriptNaming(document, draft.context());
    List<String> members = List.of("key", "name", "position");
    draft
        .report()
        .answer(
            "nodes",
            Json.array(
                candidates
                    .filter(node ->
                        world.isPresent(node)
                            && search.matches(
                                NodeNames.of(document, node), document.nodes().rest(node)))
                    .limit(limit == null ? Integer.MAX_VALUE : limit)
                    .mapToObj(node ->
                        JsonObject.of(
                                members,
                                List.of(
                                    key(document, node),
                                    Json.of(document.nodes().name(node)),
                                    Json.array(Decimals.round(world.origin(node, new Vector3d())))))
                            .with(
                                "parent",
                                document.nodes().parent(node) < 0
                                    ? null
                                    : key(document, document.nodes().parent(node)))
                            .with(
                                "model",
                                document.placedModel(node) < 0
                                    ? null
                                    : naming.nameModel(document.placedModel(node))))));
  }

  static Json key(Document document, int node) {
    return Json.of(Keys.text(document.key(node)));
  }
}
