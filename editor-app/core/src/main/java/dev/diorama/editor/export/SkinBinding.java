package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each placement a skin of its own, on its own copies of the joints. A joint that was deleted
 * or not selected joins the export as an empty node, since a skin needs all of its.
 */
final class SkinBinding {
  private record PlacedSkin(int placement, int skin) {}

  private final Model source;
  private final ExportedNodes nodes;
  private final ModelEditor model;
  private final Map<PlacedSkin, Integer> skins = new HashMap<>();

  SkinBinding(Model source, ExportedNodes nodes, ModelEditor model) {
    this.source = source;
    this.nodes = nodes;
    this.model = model;
  }

  /** Binds the skin of each exported node. */
  void bindNodes() {
    Nodes all = model.nodes().build();
    all.rests()
        .forEachRow(node -> {
          int skin = all.link(node, "skin");
          if (skin >= 0 && nodes.isWhole(node)) {
            int bound = bind(skin, nodes.placement(node));
            if (bound != skin) {
              model.nodes().setRest(node, all.rest(node).with("skin", bound));
            }
          }
        });
  }

  /** The id of the skin as it is in this placement, which is made if need be; -1 if it is gone. */
  int bind(int skin, int placement) {
    if (!source.table(Kind.SKIN).has(skin)) {
      return -1;
    }
    return skins.computeIfAbsent(
        new PlacedSkin(placement, skin),
        _ -> {
          JsonObject json = source.field(Kind.SKIN, skin).object();
          JsonObject bound =
              References.renumber(
                  Kind.SKIN,
                  json,
                  (kind, id) ->
                      kind == Kind.NODE ? nodes.keep(nodes.counterpart(id, placement)) : id);
          return bound.equals(json) ? skin : model.add(Kind.SKIN, bound);
        });
  }

  /** The same, but -1 if it has not been made. */
  int find(int skin, int placement) {
    return skins.getOrDefault(new PlacedSkin(placement, skin), -1);
  }

  /** The bound skins; or of those, only the ones that differ from their file's. */
  Ids bound(boolean onlyCopies) {
    return Ids.of(
        skins.values().stream()
            .mapToInt(id -> id)
            .filter(id -> !onlyCopies || id >= source.size(Kind.SKIN))
            .distinct()
            .sorted());
  }
}
