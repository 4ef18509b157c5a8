package dev.diorama.editor.feature.gameplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.model.Scene;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.document.State;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeLinksTest {
  private static final State LINKED =
      Scenes.send(
          Scenes.withShapes(),
          "{'do': 'place', 'model': 'sphere', 'name': 'spare'}",
          "{'do': 'place', 'model': 'cube', 'name': 'door'}",
          "{'do': 'add-marker', 'name': 'button'}",
          "{'do': 'set', 'nodes': ['button'], 'field': 'properties.opens', 'value': {'dioramaNode': 'door'}}",
          "{'do': 'set', 'nodes': ['button'], 'field': 'properties.other', 'value': [{'node': 1}, 2]}",
          "{'do': 'delete', 'nodes': ['spare']}");

  @TempDir Path folder;

  /** Each link's ends by name, as an export has them. */
  private List<String> exported(State state) {
    Document back =
        Scenes.open(Scenes.export(state.document(), folder.resolve("out.glb"))).document();
    return NodeLinks.all(back).stream()
        .map(link -> {
          assertThat(ExtrasValue.property("opens").in(back.nodes().rest(link.from())))
              .asString()
              .contains("\"name\":\"%s\"".formatted(back.nodes().name(link.to())));
          return back.nodes().name(link.from()) + ">" + back.nodes().name(link.to());
        })
        .toList();
  }

  @Test
  void aLinkSurvivesARenameASaveAndAnExportAndGoesWithItsTarget() {
    State state =
        Scenes.reopened(
            Scenes.send(
                LINKED, "{'do': 'set', 'nodes': ['door'], 'field': 'name', 'value': 'gate'}"),
            folder.resolve("p.dscene"));
    assertThat(exported(state)).containsExactly("button>gate");
    assertThat(exported(Scenes.delete(state, "gate"))).isEmpty();
  }

  @Test
  void theCopiesThatAnotherSceneGetsOfSharedRootsAreLinkedToEachOther() {
    State shared =
        LINKED.after(
            Scenes.editing(
                draft -> draft.model().scenes().add(new Scene(LINKED.document().roots()))));
    Document document =
        Scenes.send(shared, "{'do': 'group', 'nodes': ['door', 'button']}").document();

    assertThat(NodeLinks.all(document))
        .hasSize(2)
        .allMatch(
            link -> document.nodes().parent(link.from()) == document.nodes().parent(link.to()));
  }

  @Test
  void nodesThatAreCopiedTogetherAreLinkedToEachOther() {
    assertThat(exported(Scenes.duplicate(LINKED, "door|button")))
        .satisfiesExactly(
            own -> assertThat(own).isEqualTo("button>door"),
            copy -> assertThat(copy).matches("button_\\d+>door_\\d+"));
    assertThat(exported(Scenes.duplicate(LINKED, "button")).getLast()).matches("button_\\d+>door");
    Document prefabs =
        Scenes.send(
                LINKED,
                "{'do': 'make-prefab', 'nodes': ['door', 'button'], 'name': 'pair'}",
                "{'do': 'place', 'model': 'pair'}")
            .document();
    assertThat(exported(new State(prefabs))).containsExactly("button>door", "button>door");
    assertThat(NodeLinks.all(prefabs))
        .hasSize(2)
        .allMatch(link -> prefabs.whole(link.from()) == prefabs.whole(link.to()));
  }
}
