package dev.diorama.editor;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Environment;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.TileGrid;
import dev.diorama.editor.edit.AddCamera;
import dev.diorama.editor.edit.AddEmitter;
import dev.diorama.editor.edit.AddGallery;
import dev.diorama.editor.edit.AddMarker;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Align;
import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Distribute;
import dev.diorama.editor.edit.DropToSurface;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.EditMaterial;
import dev.diorama.editor.edit.EraseScattered;
import dev.diorama.editor.edit.Group;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Isolate;
import dev.diorama.editor.edit.KeepTextureSize;
import dev.diorama.editor.edit.MakePrefab;
import dev.diorama.editor.edit.MaterialChange;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.edit.OwnMaterial;
import dev.diorama.editor.edit.PaintTiles;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.edit.Rename;
import dev.diorama.editor.edit.RenameMany;
import dev.diorama.editor.edit.Reparent;
import dev.diorama.editor.edit.ReplaceImage;
import dev.diorama.editor.edit.ReplaceModel;
import dev.diorama.editor.edit.Revert;
import dev.diorama.editor.edit.SetCollision;
import dev.diorama.editor.edit.SetDefaults;
import dev.diorama.editor.edit.SetEnvironment;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.edit.SetInstancing;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.edit.SetPreset;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.edit.SetScatter;
import dev.diorama.editor.edit.SetTransform;
import dev.diorama.editor.edit.ShowScene;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.edit.SwapImage;
import dev.diorama.editor.edit.Transform;
import dev.diorama.editor.edit.Ungroup;
import dev.diorama.editor.edit.UnloadImages;
import dev.diorama.editor.edit.Unpack;
import dev.diorama.editor.edit.UpdatePrefab;
import dev.diorama.editor.export.CopiedNodes;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.ExtrasValue;
import dev.diorama.editor.gameplay.PropertyType;
import dev.diorama.editor.gameplay.Role;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3d;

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
    List<Supplier<Edit>> all = new ArrayList<>(edits);
    all.addAll(arranging(history.state()));
    all.addAll(placingMany(history.state()));
    all.addAll(gameplay(document));
    history.apply(all.get(random.nextInt(all.size())).get());
  }

  private List<Supplier<Edit>> edits(Document document, Selection selection) {
    var models = document.library().models();
    int[] images = document.images().toArray();
    int image = images.length == 0 ? -1 : images[random.nextInt(images.length)];
    var property = List.of(SetTransform.Property.values()).get(random.nextInt(3));
    Vector3d vector = vector();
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
        () -> SetLook.withImage(selection, SetLook.EVERY_SLOT, image),
        () -> new SetLook("Tint", selection, 0, look -> look.withTint(tint).withTiling(2, 3)),
        () -> new Import(List.of(), List.of(picture())),
        () -> new ReplaceImage(image, picture()),
        () -> new UnloadImages(image < 0 ? Ids.EMPTY : Ids.of(image)),
        () -> new ShowScene(random.nextInt(document.model().scenes().size())),
        () -> Scenes.importing(modelFile()));
  }

  private List<Supplier<Edit>> arranging(State state) {
    Document document = state.document();
    Selection selection = state.selection();
    World world = World.of(document);
    int parent =
        any(
            Selection.all(document).stream()
                .filter(node -> Reparent.isPossible(document.nodes(), selection, node)));
    Pivot pivot =
        new Pivot(List.of(Pivot.About.values()).get(random.nextInt(3)), random.nextBoolean());
    Vector3d vector = vector();
    return List.of(
        () -> new Group(world),
        () -> new Ungroup(world),
        () -> new Reparent(world, parent, -1),
        () -> Transform.rotate(world, pivot, vector, vector.x),
        () -> Transform.scale(world, pivot, new Vector3d(1.5, -1, 0.75)),
        () -> new Align(world, random.nextInt(3), Align.Side.LOW),
        () -> new Distribute(world, random.nextInt(3)),
        () -> SetFlag.hide(selection, random.nextBoolean()),
        () -> SetFlag.omit(selection, random.nextBoolean()),
        () -> List.of(SetInstancing.values()).get(random.nextInt(3)),
        () ->
            new SetPreset(
                new Preset(
                    "p", "p.glb", JsonObject.EMPTY, selection.tops(document.nodes()), false)),
        Isolate::new,
        () -> new DropToSurface(SceneIndex.EMPTY.update(world), random.nextBoolean()),
        () -> new AddEmitter(List.of(EmitterPreset.values()).getLast(), vector),
        () ->
            SetEnvironment.of(
                "Sun",
                List.of(Environment.Dial.values()).getFirst(),
                value -> value + (float) vector.x),
        () -> new RenameMany("*.#", 1, "", ""),
        () -> CopiedNodes.of(state, world).paste(),
        () -> new AddCamera(Camera.lookingAt(vector, new Vector3d(), 1)));
  }

  private List<Supplier<Edit>> placingMany(State state) {
    Document document = state.document();
    Selection selection = state.selection();
    World world = World.of(document);
    int model = any(document.library().models().stream().mapToInt(LibraryModel::id));
    int image = any(document.images());
    int material = any(document.model().table(Kind.MATERIAL).ids());
    int scatter =
        any(
            Selection.all(document).stream()
                .filter(node -> document.scatters().recipes().get(node) != null));
    int prefab =
        any(
            Selection.all(document).stream()
                .filter(node -> document.prefabs().placement(node) == node));
    Scatter recipe =
        Scatter.of(layout(selection), model)
            .with(Scatter.Variation.NATURAL)
            .withSeed(random.nextInt(2));
    return List.of(
        () -> new PaintTiles(world, List.of(new TileGrid.Cell(random.nextInt(2), 0)), model, 0),
        () ->
            scatter < 0
                ? new AddScatter(world, "scatter", vector(), recipe)
                : new SetScatter(world, scatter, recipe),
        () ->
            new AddGallery(
                world,
                vector(),
                Scatter.of(new ScatterLayout.Ring(2, 0), 1),
                AddGallery.Pictures.of(List.of(picture())),
                0,
                Scatter.Fit.CROP),
        () -> new EraseScattered(world, List.of(new ScatterLayout.Dab(vector(), 3, true)), true),
        () -> new MakePrefab(world, "prefab" + document.serial()),
        () -> prefab < 0 ? new Unpack() : new UpdatePrefab(prefab),
        () -> new ReplaceModel(model),
        () -> new KeepTextureSize(world, selection, SetLook.EVERY_SLOT),
        () -> new OwnMaterial(selection, 0),
        () -> new EditMaterial(material, MaterialChange.map(Channel.BASE_COLOR, image)),
        () -> image < 0 ? new Unpack() : new SwapImage(any(document.images()), image));
  }

  private List<Supplier<Edit>> gameplay(Document document) {
    String key = "key" + random.nextInt(3);
    Json value = any(PropertyType.values()).blank();
    Collision collision =
        random.nextInt(4) == 0
            ? new Collision.OfModel(
                any(document.library().models().stream().mapToInt(LibraryModel::id)))
            : any(Collision.Fit.values());
    Edit change = random.nextBoolean() ? SetProperty.to(key, value) : new SetCollision(collision);
    int template =
        any(
            IntStream.range(0, document.nodes().size())
                .filter(row -> document.isTemplate(row) && !document.isDeleted(row)));
    return List.of(
        () -> SetProperty.to(key, value),
        () -> new SetCollision(collision),
        () -> new SetDefaults(Selection.of(template), change),
        () ->
            random.nextBoolean()
                ? SetProperty.remove(key)
                : new Revert(
                    random.nextBoolean() ? ExtrasValue.COLLISION : ExtrasValue.property(key)),
        () -> new AddMarker(any(Role.values()), vector()));
  }

  private ScatterLayout layout(Selection selection) {
    return switch (random.nextInt(3)) {
      case 0 -> new ScatterLayout.Grid(2, 1 + random.nextInt(2), 1, 1);
      case 1 -> new ScatterLayout.Path(List.of(vector(), vector()), 2, false);
      default ->
          new ScatterLayout.Area(
              Ids.of(selection.stream()),
              List.of(new ScatterLayout.Dab(vector(), 1, true)),
              1,
              0.2,
              45);
    };
  }

  private <T> T any(T[] options) {
    return options[random.nextInt(options.length)];
  }

  /** One of these, or -1 if there is none. */
  private int any(IntStream ids) {
    int[] all = ids.toArray();
    return all.length == 0 ? -1 : all[random.nextInt(all.length)];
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

  private Vector3d vector() {
    return new Vector3d(random.nextFloat(-3, 3), random.nextFloat(-3, 3), random.nextFloat(-3, 3));
  }
}
