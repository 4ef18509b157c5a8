package dev.diorama.editor.feature.material;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;

/** Chooses the texture that is seen under the pointer, be it the instance's or its material's. */
public record EyedropperTool(EditSession session, LibraryChoice libraryChoice, Runnable onDone)
    implements Tool {
  @Override
  public String hint() {
    return "Click a textured surface to pick its texture up";
  }

  @Override
  public Gesture press(Pointer pointer) {
    session
        .index()
        .pick(pointer.ray())
        .map(this::image)
        .filter(image -> image >= 0)
        .ifPresent(image -> {
          libraryChoice.chooseImage(image);
          onDone.run();
        });
    return Gesture.NONE;
  }

  private int image(PickResult hit) {
    Model model = session.document().model();
    SlotLook look = session.document().look(hit.node()).slot(hit.slot()).in(model);
    int material = look.base(model.mesh(model.nodes().mesh(hit.node())).get(hit.slot()));
    int texture =
        Material.Channel.BASE_COLOR
            .in(model.field(Kind.MATERIAL, material))
            .get("index")
            .natural(-1);
    return look.image() >= 0
        ? look.image()
        : model.field(Kind.TEXTURE, texture).get("source").natural(-1);
  }
}
