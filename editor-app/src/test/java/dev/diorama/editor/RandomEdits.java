package dev.diorama.editor;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Dress;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.edit.Rename;
import dev.diorama.editor.edit.ReplaceImage;
import dev.diorama.editor.edit.SetTransform;
import dev.diorama.editor.edit.ShowScene;
import dev.diorama.editor.edit.UnloadImages;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.joml.Vector3f;

/** Every kind of edit, in an order and with values that follow from a seed. */
public final class RandomEdits {
  private final Random random;
  private final Path folder;

  public RandomEdits(long seed, Path folder) {
    this.random = new Random(seed);
    this.folder = folder;
  }

  /** An empty scene or an opened file, with the basic shapes. */
  public Document start() {
    var state =
        random.nextInt(3) == 0
            ? Scenes.empty()
            : Scenes.open(
                TestModels.everything(folder.resolve("opened.gltf"), random.nextBoolean()));
    return state.after(Import.basicShapes()).document();
  }

  /** The document after this many edits. */
  public Document after(int edits) {
    History history = new History(start(), Long.MAX_VALUE, _ -> {});
    for (int i = 0; i < edits; i++) {
      step(history);
    }
    return history.state().document();
  }

  /** Selects some nodes, and applies one edit. */
  public void step(History history) {
    Document document = history.state().document();
    BitSet chosen = new BitSet();
    Selection.all(document).stream().filter(_ -> random.nextInt(5) == 0).forEach(chosen::set);
    Selection selection = Selection.of(chosen);
    history.select(selection);
    List<Supplier<Edit>> edits = edits(document, selection);
    history.apply(edits.get(random.nextInt(edits.size())).get());
  }

  private List<Supplier<Edit>> edits(Document document, Selection selection) {
    var models = document.library().models();
    int[] images = document.images().toArray();
    int image = images.length == 0 ? -1 : images[random.nextInt(images.length)];
    var property = List.of(SetTransform.Property.values()).get(random.nextInt(3));
    Vector3f vector = vector();
    Rgba tint = Rgba.ofSrgb(random.nextInt());
    return List.of(
        () -> new Place(models.get(random.nextInt(models.size())).id(), vector),
        () -> new Place(models.getLast().id(), vector),
        Duplicate::new,
        Delete::new,
        () -> new Move(World.of(document), vector),
        () -> new SetTransform(property, numbers -> numbers.add(vector)),
        () ->
            selection.isEmpty()
                ? new Delete()
                : new Rename(selection.active(), "n\"\n石_" + random.nextInt(50)),
        () -> Dress.withImage(selection, Dress.EVERY_SLOT, image),
        () -> new Dress("Tint", selection, 0, look -> look.withTint(tint).withTiling(2, 3)),
        () -> new Import(List.of(), List.of(picture())),
        () -> new ReplaceImage(image, picture()),
        () -> new UnloadImages(image < 0 ? Ids.EMPTY : Ids.of(image)),
        () -> new ShowScene(random.nextInt(document.model().scenes().size())),
        () -> Scenes.importing(modelFile()));
  }

  /** The same path each time, so that all but the first import are reloads. */
  private Path modelFile() {
    Path file = folder.resolve("kit/thing.gltf");
    if (random.nextBoolean()) {
      return TestModels.everything(file, random.nextBoolean());
    }
    return TestModels.gltf(
        file,
        TestModels.materials()
            + """
            , "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 3}, "material": 0}]}],
            "nodes": [{"name": "face", "children": [1]}, {"name": "knee", "mesh": 0, "scale": [1, %d, 1]}],
            "scenes": [{"nodes": [0]}]
            """
                .formatted(1 + random.nextInt(9)));
  }

  private ImageFile picture() {
    Blob png = TestModels.png(random.nextInt());
    return new ImageFile("picture" + random.nextInt(100), png, null);
  }

  private Vector3f vector() {
    return new Vector3f(random.nextFloat(-3, 3), random.nextFloat(-3, 3), random.nextFloat(-3, 3));
  }
}
