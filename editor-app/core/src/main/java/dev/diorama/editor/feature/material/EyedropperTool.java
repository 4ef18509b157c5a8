package dev.diorama.editor.feature.material;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.editor.document.Document;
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
    Document document = session.document();
    TextureRef map =
        document
            .parts(document.nodes().mesh(hit.node()), document.look(hit.node()))
            .get(hit.slot())
            .material()
            .map(Material.Channel.BASE_COLOR);
    return map == null ? -1 : map.image();
  }
}
