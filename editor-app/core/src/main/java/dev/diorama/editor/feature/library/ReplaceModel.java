package dev.diorama.editor.feature.library;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Defaults;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Placer;
import dev.diorama.editor.document.SlotMatcher;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.BitSet;
import java.util.regex.Pattern;

@Doc(
    "Makes each model or instance among these nodes a placement of another library model. It keeps its key, transform and own properties, a name that you gave it, and whatever was put under it.")
public record ReplaceModel(Targets nodes, @Doc(required = true) @Ref(model = true) int model)
    implements Edit {
  private static final Pattern SERIAL = Pattern.compile("_(\\d{4,}|[a-z]{6})");

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Ids targets = this.nodes.in(draft);
    Nodes nodes = document.nodes();
    LibraryModel chosen = document.library().require(model);
    BitSet roots = new BitSet();
    nodes.descendUnseen(
        targets,
        new BitSet(),
        node -> {
          if (!document.isLive(node)) {
            return false;
          }
          boolean isModel = nodes.mesh(node) >= 0 || document.template(node) >= 0;
          if (isModel) {
            roots.set(document.whole(node));
          }
          return !isModel;
        });
    SlotMatcher looks = new SlotMatcher(document);
    IdentityMemo<JsonObject, IdentityMemo<JsonObject, JsonObject>> adopting =
        new IdentityMemo<>(
            old -> new IdentityMemo<>(own -> adopted(own, old, nodes.rest(chosen.root()))));
    roots.stream()
        .filter(root -> document.template(root) != chosen.root() && !draft.is(Flag.DELETED, root))
        .forEach(root -> {
          nodes.children(root).stream()
              .filter(child -> document.whole(child) == root)
              .forEach(draft::delete);
          if (hasAutomaticName(document, root)) {
            draft.nameUniquely(root, chosen.name());
          }
          forgetParts(draft, root);
          draft.nodes().setMesh(root, -1);
          draft.placer().fill(root, model, Placer.Existing.NONE);
          draft
              .nodes()
              .setRest(root, adopting.apply(Defaults.of(document, root)).apply(nodes.rest(root)));
          draft.setLook(
              root,
              looks.carried(document.look(root), nodes.mesh(root), nodes.mesh(chosen.root())));
        });
  }

  /** Such as {@code barrel_0001}, or {@code barrel_kfxqba} in a recipe. */
  private static boolean hasAutomaticName(Document document, int root) {
    String name = document.nodes().name(root);
    return document
        .library()
        .model(document.placedModel(root))
        .filter(old ->
            name.startsWith(old.name())
                && SERIAL.matcher(name.substring(old.name().length())).matches())
        .isPresent();
  }

  /** The new model's JSON, with those extras that were not the old model's defaults. */
  private static JsonObject adopted(JsonObject own, JsonObject old, JsonObject fresh) {
    return fresh.with("extras", Defaults.following(old, fresh).apply(own).get("extras"));
  }

  /** The old parts belong to no placement any more, so that no reload and no file keeps them. */
  private static void forgetParts(Draft draft, int root) {
    Document document = draft.before();
    document
        .nodes()
        .descend(
            Ids.of(root),
            node -> {
              boolean part = document.whole(node) == root;
              if (part) {
                draft.origins().clear(node);
                draft.prefabs().clear(node);
                if (node != root) {
                  draft.setKey(EntityType.NODE, node, 0);
                }
              }
              return part;
            });
  }
}
