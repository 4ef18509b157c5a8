package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Field;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.NodesEditor;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * glTF wants a skin's joints in one tree, under its {@code skeleton}. Re-parenting can part them.
 */
final class Skeletons {
  private Skeletons() {}

  /** Adds the roots that it makes to {@code exported}. */
  static void mend(BitSet exported, ModelEditor model, Ids skins) {
    NodesEditor nodes = model.nodes();
    for (int id : skins.stream().toArray()) {
      Entry entry = Objects.requireNonNull(model.get(Kind.SKIN, id));
      Field skin = Field.of("", entry.json());
      int skeleton = skin.get("skeleton").natural(-1);
      Set<Integer> passed = new HashSet<>();
      Set<Integer> tops = new TreeSet<>();
      for (Field joint : skin.get("joints").elements()) {
        int above = joint.natural();
        while (passed.add(above) && above != skeleton && nodes.parent(above) >= 0) {
          above = nodes.parent(above);
        }
        if (above == skeleton || nodes.parent(above) < 0) {
          tops.add(above);
        }
      }
      if (skeleton >= 0 && !tops.equals(Set.of(skeleton))) {
        model.set(Kind.SKIN, id, entry.with(entry.json().without("skeleton")));
        mend(exported, model, Ids.of(id));
      } else if (tops.size() > 1 && shareTheirScenes(tops, model)) {
        exported.set(join(tops, model));
      }
    }
  }

  /** A common root would else bring one scene's nodes into another. */
  private static boolean shareTheirScenes(Set<Integer> tops, ModelEditor model) {
    return model.scenes().stream()
        .mapToLong(scene -> scene.roots().stream().filter(tops::contains).count())
        .allMatch(count -> count == 0 || count == tops.size());
  }

  private static int join(Set<Integer> tops, ModelEditor model) {
    int root = model.nodes().add();
    model.nodes().setName(root, "skeleton");
    model.nodes().setChildren(root, Ids.of(tops.stream().mapToInt(top -> top)));
    model
        .scenes()
        .replaceAll(scene ->
            scene.withRoots(
                Ids.of(
                    scene.roots().stream()
                        .map(node -> tops.contains(node) ? root : node)
                        .distinct())));
    return root;
  }
}
