package dev.diorama.editor.tool;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.spatial.PickResult;

/** Chooses the texture that is seen under the pointer, be it the instance's or its material's. */
record EyedropperTool(EditSession bench, LibraryChoice palette, Runnable onDone) implements Tool {
  @Override
  public String hint() {
    return "Click a textured surface to pick its texture up";
  }

  @Override
  public Gesture press(Pointer pointer) {
    bench
        .index()
        .pick(pointer.ray())
        .map(this::image)
        .filter(image -> image >= 0)
        .ifPresent(image -> {
          palette.chooseImage(image);
          onDone.run();
        });
    return Gesture.NONE;
  }

  private int image(PickResult hit) {
    Model model = bench.document().model();
    SlotLook look = bench.document().look(hit.node()).slot(hit.slot()).in(model);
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
