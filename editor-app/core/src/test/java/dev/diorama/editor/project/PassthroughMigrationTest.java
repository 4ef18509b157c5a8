package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassthroughMigrationTest {
  private static JsonObject json(String text) {
    return (JsonObject) JsonText.parse(Blob.of(text.replace('\'', '"')));
  }

  /** Appends a file as formats 1 and 2 held it: a body, and a joint on it that hums. */
  private static GltfPassthrough append(ModelEditor model, String shape, String otherExtension) {
    int body = model.nodes().add();
    int joint = model.nodes().add();
    model
        .nodes()
        .setRest(body, json("{'extensions':{'OMI_physics_body':{'collider':{'shape':0}}}}"));
    model
        .nodes()
        .setRest(
            joint,
            json(
                "{'extensions':{'OMI_physics_joint':{'nodeA':0},'KHR_audio_emitter':{'emitter':0}}}"));
    int mesh = model.add(Kind.MESH, json("{'primitives':[]}"));
    int view = model.add(Kind.VIEW, JsonObject.EMPTY, Blob.of("sound of " + shape));
    JsonObject root =
        json(
            """
            {'extensionsUsed':['OMI_physics_shape','%s'],'asset':{'extensions':{'KHR_xmp_json_ld':{'packet':1}}},'extensions':{
            'KHR_xmp_json_ld':{'packets':[{},{'name':'licence of %2$s'}]},
            'OMI_physics_shape':{'shapes':[{'type':'%2$s','%2$s':{'mesh':0}}]},
            'KHR_audio_emitter':{'emitters':[{'sources':[0]}],'sources':[{'audio':0}],'audio':[{'bufferView':0}]}}}\
            """
                .formatted(otherExtension, shape));
    return new GltfPassthrough(
        root,
        Map.of(Kind.MESH, Ids.of(mesh), Kind.VIEW, Ids.of(view)),
        Map.of(Kind.NODE, Ids.of(body, joint), Kind.MESH, Ids.of(mesh), Kind.VIEW, Ids.of(view)),
        false);
  }

  @Test
  void listsMoveIntoTablesAndEachFilesIndicesBecomeIds() {
    ModelEditor editor = Model.EMPTY.edit();
    GltfPassthrough opened = append(editor, "convex", "OMI_physics_body");
    GltfPassthrough imported = append(editor, "trimesh", "VENDOR_game");
    int copy = editor.nodes().addCopy(editor.nodes().build(), 3);
    JsonObject asRead = editor.nodes().build().rest(2);

    PassthroughMigration.Result result =
        PassthroughMigration.apply(
            editor.build(), List.of(opened), List.of(imported), node -> node == copy ? 3 : -1);

    Model model = result.model();
    assertThat(
            IntStream.of(0, 2)
                .mapToObj(
                    body -> References.to(Kind.OMI_SHAPE, Kind.NODE, model.nodes().rest(body))))
        .containsExactly(Ids.of(0), Ids.of(1));
    assertThat(model.table(Kind.OMI_SHAPE).get(1).json())
        .isEqualTo(json("{'type':'trimesh','trimesh':{'mesh':1}}"));
    assertThat(IntStream.of(1, 3, copy).mapToObj(model::namedBy))
        .containsExactly(Ids.of(0), Ids.of(2), Ids.of(2));
    assertThat(model.table(Kind.AUDIO_CLIP).get(1))
        .isEqualTo(new Entry(JsonObject.EMPTY, Blob.of("sound of trimesh")));
    assertThat(result.nodeJson().getLast().apply(asRead)).isEqualTo(model.nodes().rest(2));

    assertThat(result.passthroughs()).map(GltfPassthrough::isPinned).containsExactly(false, true);
    assertThat(result.passthroughs().getFirst().spare().get(Kind.VIEW)).isEqualTo(Ids.EMPTY);
    JsonObject root = result.passthroughs().getLast().resolvedRoot();
    assertThat(root.has("extensions")).isFalse();
    assertThat(root.at("asset/extensions/KHR_xmp_json_ld/packet")).isEqualTo(Json.of(3));
  }
}
