package dev.diorama.editor.edit;

import dev.diorama.assets.json.Field;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Changes the selected nodes' lights. Other nodes that shared one keep it as it was. */
public record SetLight(UnaryOperator<Light> change) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Change light";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Map<Integer, List<Integer>> chosen = new TreeMap<>();
    BitSet wornByOthers = new BitSet();
    nodes
        .rests()
        .forEachRow(node -> {
          int id = Light.idIn(nodes.rest(node));
          if (id >= 0 && draft.selection().contains(node)) {
            chosen.computeIfAbsent(id, _ -> new ArrayList<>()).add(node);
          } else if (id >= 0 && !document.isDeleted(node)) {
            wornByOthers.set(id);
          }
        });
    chosen.forEach((id, holders) -> {
      Field json = document.model().field(Kind.LIGHT, id);
      Light after = change.apply(Light.of(json));
      if (after.equals(Light.of(json))) {
        return;
      }
      if (wornByOthers.get(id)) {
        int own = draft.model().add(Kind.LIGHT, after.writtenOver(json.object()));
        holders.forEach(node -> draft.nodes().setRest(node, Light.attach(nodes.rest(node), own)));
      } else {
        draft.model().set(Kind.LIGHT, id, new Entry(after.writtenOver(json.object()), null));
      }
    });
  }
}
