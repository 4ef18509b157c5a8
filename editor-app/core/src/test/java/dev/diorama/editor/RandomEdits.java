package dev.diorama.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.animation.AddEmitter;
import dev.diorama.editor.feature.animation.PlayClip;
import dev.diorama.editor.feature.animation.ResetEmitter;
import dev.diorama.editor.feature.bake.ClearBake;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.decal.AddDecal;
import dev.diorama.editor.feature.decal.AddText;
import dev.diorama.editor.feature.gameplay.AddMarker;
import dev.diorama.editor.feature.gameplay.AddProperty;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.ConvertProperty;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.gameplay.PropertyType;
import dev.diorama.editor.feature.gameplay.RenameProperty;
import dev.diorama.editor.feature.gameplay.RevertProperty;
import dev.diorama.editor.feature.hierarchy.ActiveGroup;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.Isolate;
import dev.diorama.editor.feature.hierarchy.Rename;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.hierarchy.Select;
import dev.diorama.editor.feature.hierarchy.ShowScene;
import dev.diorama.editor.feature.hierarchy.Ungroup;
import dev.diorama.editor.feature.hierarchy.Unpack;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Import;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.library.Relink;
import dev.diorama.editor.feature.library.Reload;
import dev.diorama.editor.feature.library.RemoveModel;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.feature.library.ReplaceTexture;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.lighting.AddCamera;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.feature.lighting.Aim;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import dev.diorama.editor.feature.material.AddMaterial;
import dev.diorama.editor.feature.material.KeepTextureSize;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.material.OwnMaterial;
import dev.diorama.editor.feature.material.SwapTexture;
import dev.diorama.editor.feature.prefab.ApplyOverride;
import dev.diorama.editor.feature.prefab.MakePrefab;
import dev.diorama.editor.feature.prefab.SetPivot;
import dev.diorama.editor.feature.prefab.UpdatePrefab;
import dev.diorama.editor.feature.preset.RemovePreset;
import dev.diorama.editor.feature.preset.SavePreset;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.feature.road.AddCurve;
import dev.diorama.editor.feature.road.AddLake;
import dev.diorama.editor.feature.road.AddRoad;
import dev.diorama.editor.feature.rooms.AddRooms;
import dev.diorama.editor.feature.rooms.AddStairs;
import dev.diorama.editor.feature.rooms.DressRooms;
import dev.diorama.editor.feature.rooms.KitPiece;
import dev.diorama.editor.feature.rooms.MarkEdges;
import dev.diorama.editor.feature.rooms.MoveWall;
import dev.diorama.editor.feature.rooms.PaintRooms;
import dev.diorama.editor.feature.rooms.RoomsRecipe;
import dev.diorama.editor.feature.rooms.Site;
import dev.diorama.editor.feature.scatter.AddFence;
import dev.diorama.editor.feature.scatter.AddGallery;
import dev.diorama.editor.feature.scatter.EraseScattered;
import dev.diorama.editor.feature.scatter.PaintScatter;
import dev.diorama.editor.feature.scatter.Scatter;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.table.AddTable;
import dev.diorama.editor.feature.table.MapColumns;
import dev.diorama.editor.feature.table.TableColumns;
import dev.diorama.editor.feature.table.TableRecipe;
import dev.diorama.editor.feature.terrain.AddTerrain;
import dev.diorama.editor.feature.terrain.PaintTerrain;
import dev.diorama.editor.feature.terrain.Sculpt;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.feature.tiles.PaintTiles;
import dev.diorama.editor.feature.tiles.TileGrid;
import dev.diorama.editor.feature.transform.Align;
import dev.diorama.editor.feature.transform.Distribute;
import dev.diorama.editor.feature.transform.DropToSurface;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.Rotate;
import dev.diorama.editor.feature.transform.Scale;
import dev.diorama.editor.project.Join;
import dev.diorama.editor.project.Paste;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.Resolve;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.Pivot;
import dev.diorama.editor.spatial.Slice;
import dev.diorama.editor.spatial.SteerCamera;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.workspace.script.CommandRegistry;
import dev.diorama.editor.workspace.script.ScriptNaming;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Every command that edits, with arguments that follow from a seed. Each goes through its JSON, as
 * a script's would.
 */
public final class RandomEdits {
  private final Random random;
  private final Path folder;
  private final EditContext context;
  private final List<String> sent = new ArrayList<>();
  private Document document;
  private Targets nodes;
  private boolean isReplayable;

  public RandomEdits(long seed, Path folder) {
    this.random = new Random(seed);
    this.folder = folder;
    context = new EditContext().with(Keys.startingAt(seed));
  }

  /**
   * Tries each command first, so that a refused one uses up no keys, and a replay of those sent
   * gives out the same.
   */
  public RandomEdits replayable() {
    isReplayable = true;
    return this;
  }

  /** An empty scene or an opened file, with the basic shapes. */
  public Document start() {
    var state =
        random.nextInt(3) == 0
            ? Scenes.empty()
            : Scenes.open(
                TestModels.everything(folder.resolve("opened.gltf"), random.nextBoolean()));
    return AddShapes.into(state.document());
  }

  /** Its keys follow from the seed. */
  public History history(Document first, History.Listener listener) {
    return new History(first, Long.MAX_VALUE, context, listener);
  }

  /** The document after this many edits. */
  public Document after(int edits) {
    return after(start(), edits);
  }

  public Document after(Document first, int edits) {
    History history = history(first, _ -> {});
    for (int i = 0; i < edits; i++) {
      step(history);
    }
    return history.state().document();
  }

  /** The lines of the commands that were not refused. */
  public List<String> sent() {
    return sent;
  }

  /** The classes of the commands that it can send. */
  public Set<Class<? extends Command>> commands() {
    return makers().keySet();
  }

  /** Selects some nodes, and sends one command that is not refused. */
  public void step(History history) {
    document = history.state().document();
    Selection selection =
        Selection.of(Selection.all(document).stream().filter(_ -> random.nextInt(5) == 0));
    history.select(selection);
    nodes = Targets.of(selection);
    List<Supplier<? extends Command>> makers = new ArrayList<>(makers().values());
    for (int more = 0; more < 4; more++) {
      makers.addAll(List.of(this::set, this::set, () -> new Place(model(), vector())));
    }
    while (true) {
      ScriptNaming naming = new ScriptNaming(document, context);
      String line = JsonText.write(CommandRegistry.write(any(makers).get(), document, naming));
      try {
        Command command = Scenes.REGISTRY.read(JsonText.parse(Blob.of(line)), naming);
        Change change =
            command instanceof Task task
                ? new Task.Done(task, Scenes.prepare(task, document, _ -> {}))
                : (Change) command;
        if (isReplayable) {
          history.state().after(change, history.state().draft(context.with(context.keys().fork())));
        }
        history.apply(change);
        sent.add(line);
        return;
      } catch (Refusal _) {
        assertThat(history.state().document()).as(line).isSameAs(document);
      }
    }
  }

  private Map<Class<? extends Command>, Supplier<? extends Command>> makers() {
    Map<Class<? extends Command>, Supplier<? extends Command>> all = new LinkedHashMap<>();
    all.put(SetField.class, this::set);
    all.put(Import.class, () -> new Import(random.nextBoolean() ? modelFile() : picture()));
    all.put(AddShapes.class, AddShapes::new);
    all.put(
        Place.class,
        () ->
            new Place(
                document.library().models().getLast().root(),
                "",
                vector(),
                vector().mul(30),
                new Vector3d(1),
                random.nextBoolean() ? node() : -1));
    all.put(ReplaceModel.class, () -> new ReplaceModel(nodes, model()));
    all.put(
        RemoveModel.class,
        () ->
            new RemoveModel(
                any(document.library().models().stream().skip(2).mapToInt(LibraryModel::root))));
    all.put(ReplaceTexture.class, () -> new ReplaceTexture(image(), picture()));
    all.put(UnloadTextures.class, () -> new UnloadTextures(Ids.of(image())));
    all.put(Reload.class, () -> new Reload(List.of(modelFile(), tableFile())));
    all.put(Relink.class, () -> new Relink(folder));
    all.put(Select.class, () -> new Select(nodes));
    all.put(Delete.class, () -> new Delete(nodes));
    all.put(Duplicate.class, () -> new Duplicate(nodes));
    all.put(Group.class, () -> new Group(nodes, ""));
    all.put(Ungroup.class, () -> new Ungroup(nodes));
    all.put(Reparent.class, () -> new Reparent(nodes, node(), node()));
    all.put(Unpack.class, () -> new Unpack(nodes));
    all.put(Rename.class, () -> new Rename(nodes, "*.#", 1, "", ""));
    all.put(Isolate.class, () -> new Isolate(nodes));
    all.put(ShowScene.class, () -> new ShowScene(random.nextInt(document.model().scenes().size())));
    all.put(Move.class, () -> new Move(nodes, vector(), random.nextBoolean()));
    all.put(
        Rotate.class,
        () ->
            new Rotate(
                nodes,
                random.nextInt(360),
                vector(),
                any(Pivot.About.values()),
                random.nextBoolean()));
    all.put(
        Scale.class,
        () ->
            new Scale(
                nodes,
                new Vector3d(1.5, -1, 0.75),
                any(Pivot.About.values()),
                random.nextBoolean()));
    all.put(Align.class, () -> new Align(nodes, any(Axis.values()), any(Align.Side.values())));
    all.put(Distribute.class, () -> new Distribute(nodes, any(Axis.values())));
    all.put(DropToSurface.class, () -> new DropToSurface(nodes, random.nextBoolean()));
    all.put(AddMaterial.class, () -> new AddMaterial("mine", Ids.EMPTY));
    all.put(OwnMaterial.class, () -> new OwnMaterial(nodes, 0));
    all.put(KeepTextureSize.class, () -> new KeepTextureSize(nodes, -1));
    all.put(SwapTexture.class, () -> new SwapTexture(image(), image()));
    all.put(MakePrefab.class, () -> new MakePrefab(nodes, "prefab" + document.serial()));
    all.put(
        UpdatePrefab.class,
        () ->
            new UpdatePrefab(
                any(shown().filter(node -> document.prefabs().placement(node) == node))));
    all.put(
        Scatter.class,
        () ->
            new Scatter(
                "",
                List.of(new Scattering.Choice(model(), 1)),
                Ids.of(shown().filter(_ -> random.nextInt(9) == 0)),
                Ids.of(shown().filter(_ -> random.nextInt(20) == 0)),
                0.1,
                null,
                null,
                layout(),
                vector(),
                1,
                true,
                random.nextInt(2)));
    all.put(
        PaintScatter.class,
        () -> new PaintScatter(having(Scattering.COMPONENT), List.of(dab()), Ids.EMPTY, Ids.EMPTY));
    all.put(EraseScattered.class, () -> new EraseScattered(List.of(dab()), true));
    all.put(
        AddGallery.class,
        () ->
            new AddGallery(
                "",
                model(),
                List.of(picture(), picture()),
                -1,
                0,
                any(Scattering.Fit.values()),
                any(AddGallery.Arrangement.values()),
                -1));
    all.put(AddTable.class, () -> new AddTable(tableFile(), "", TableColumns.BY_NAME, -1));
    all.put(
        MapColumns.class,
        () ->
            new MapColumns(
                having(TableRecipe.COMPONENT),
                TableColumns.BY_NAME.with("turn", random.nextBoolean() ? "hp" : ""),
                model()));
    all.put(
        AddTerrain.class,
        () -> new AddTerrain("", new Vector2d(6, 5), null, 1.0, 4 * random.nextInt(2), 1, 6));
    all.put(
        Sculpt.class,
        () ->
            new Sculpt(
                having(Terrain.COMPONENT),
                any(Sculpt.Stroke.values()),
                curvePoints().stream().map(CurvePoint::at).toList(),
                3,
                1,
                null));
    all.put(
        PaintTerrain.class,
        () ->
            new PaintTerrain(
                having(Terrain.COMPONENT),
                random.nextInt(4),
                List.of(curvePoints().getFirst().at()),
                2,
                1));
    all.put(
        AddCurve.class,
        () -> new AddCurve("", having(Terrain.COMPONENT), curvePoints(), random.nextBoolean()));
    all.put(
        AddRoad.class,
        () ->
            new AddRoad(
                "",
                having(Terrain.COMPONENT),
                curvePoints(),
                1,
                false,
                random.nextBoolean() ? model() : -1));
    all.put(AddLake.class, () -> new AddLake("", having(Terrain.COMPONENT), curvePoints()));
    all.put(
        AddFence.class,
        () ->
            new AddFence(
                "",
                List.of(new Scattering.Choice(model(), 1)),
                having(Curve.COMPONENT),
                ScatterLayout.Side.LEFT,
                null,
                random.nextBoolean() ? null : 3.0,
                3));
    all.put(AddDecal.class, () -> new AddDecal("", image(), vector(), vector(), 20, 3));
    all.put(
        AddText.class,
        () -> new AddText("", "Hi", vector(), vector(), 0, 0.3, random.nextBoolean()));
    all.put(Revert.class, () -> new Revert(nodes, ""));
    all.put(
        PaintTiles.class,
        () -> new PaintTiles(List.of(new TileGrid.Cell(random.nextInt(2), 0)), model()));
    all.put(
        AddRooms.class,
        () ->
            new AddRooms(
                "",
                List.of(),
                random.nextBoolean() ? List.of() : List.of(new KitPiece(model())),
                List.of(),
                List.of(cell()),
                vector()));
    all.put(
        PaintRooms.class,
        () ->
            new PaintRooms(having(RoomsRecipe.COMPONENT), List.of(cell()), random.nextInt(4) == 0));
    all.put(
        MarkEdges.class,
        () ->
            new MarkEdges(
                having(RoomsRecipe.COMPONENT), List.of(edge()), any(MarkEdges.EdgeKind.values())));
    all.put(MoveWall.class, () -> new MoveWall(having(RoomsRecipe.COMPONENT), edge(), 1));
    all.put(
        AddStairs.class,
        () -> new AddStairs(having(RoomsRecipe.COMPONENT), cell(), any(Heading.ALL)));
    all.put(DressRooms.class, () -> new DressRooms(having(RoomsRecipe.COMPONENT), model()));
    all.put(Slice.class, () -> new Slice(random.nextBoolean() ? 2.0 : null));
    all.put(ActiveGroup.class, () -> new ActiveGroup(random.nextBoolean() ? node() : -1));
    all.put(
        SetPivot.class,
        () ->
            new SetPivot(
                any(shown().filter(node -> document.prefabs().placement(node) == node)), vector()));
    all.put(
        ApplyOverride.class,
        () ->
            new ApplyOverride(
                any(shown().filter(node -> document.prefabs().original(node) >= 0)),
                any(List.of("position", "look", "name"))));
    all.put(SteerCamera.class, () -> new SteerCamera(node(), vector(), vector().mul(30)));
    all.put(AddMarker.class, () -> new AddMarker(any(Role.values()), "", vector()));
    all.put(
        AddProperty.class, () -> new AddProperty(nodes, key(), any(PropertyType.values()).blank()));
    all.put(RenameProperty.class, () -> new RenameProperty(nodes, key(), key()));
    all.put(
        ConvertProperty.class, () -> new ConvertProperty(nodes, key(), any(PropertyType.values())));
    all.put(
        RevertProperty.class, () -> new RevertProperty(nodes, random.nextBoolean() ? "" : key()));
    all.put(Aim.class, () -> new Aim(nodes, vector()));
    all.put(AddLight.class, () -> new AddLight(any(Light.Type.values()), "", vector(), 3));
    all.put(AddCamera.class, () -> AddCamera.of(Camera.lookingAt(vector(), new Vector3d(), 1)));
    all.put(
        ImportEnvironment.class,
        () -> new ImportEnvironment(random.nextBoolean() ? Showroom.overcast(folder) : null));
    all.put(ClearBake.class, ClearBake::new);
    all.put(
        AddEmitter.class,
        () -> new AddEmitter(List.of(EmitterPreset.values()).getLast(), "", vector()));
    all.put(
        ResetEmitter.class,
        () -> new ResetEmitter(nodes, List.of(EmitterPreset.values()).getLast()));
    all.put(PlayClip.class, () -> new PlayClip(random.nextBoolean() ? model() : -1, 0, ""));
    all.put(
        SavePreset.class,
        () -> new SavePreset(key(), "p.glb", ExportOptions.WEB, nodes.rows(), false));
    all.put(RemovePreset.class, () -> new RemovePreset(key()));
    all.put(Resolve.class, () -> new Resolve(List.of(), any(Resolve.Side.values())));
    all.put(Join.class, () -> new Join(copied()));
    all.put(Paste.class, () -> new Paste(copied()));
    return all;
  }

  /** Any field, on rows that have it if there are any. */
  private SetField<?> set() {
    List<Field<?>> fields = new ArrayList<>(FeatureRegistry.fields());
    fields.addAll(
        List.of(
            GameplayFeature.property(key()),
            GameplayFeature.property(key()),
            new LookFields(1).tint()));
    Collections.shuffle(fields, random);
    for (Field<?> field : fields) {
      boolean ofModels =
          random.nextInt(3) == 0
              && (field.name().startsWith("properties") || field.equals(GameplayFeature.COLLISION));
      IntStream candidates =
          ofModels
              ? IntStream.of(model())
              : field.entity().equals(EntityType.NODE)
                  ? shown()
                  : IntStream.range(0, document.size(field.entity()));
      Ids rows =
          Ids.of(
              candidates.filter(
                  row -> document.has(field.entity(), row) && field.get(document, row) != null));
      if (!rows.isEmpty()) {
        return set(
            field,
            Targets.of(IntStream.of(any(rows.stream()), any(rows.stream())).distinct().toArray()));
      }
    }
    throw new AssertionError("the environment always has fields");
  }

  @SuppressWarnings("unchecked")
  private <T> SetField<T> set(Field<T> field, Targets rows) {
    T own = field.get(document, rows.rows().get(0));
    Object value =
        switch (field.type()) {
          case NumberType<?> number ->
              number.of(
                  ((Number) own).doubleValue() * random.nextDouble(0.5, 1.5) + random.nextInt(2));
          case TupleType<?> tuple ->
              tuple.make().apply(random.doubles(tuple.letters().length(), 0.5, 3).toArray());
          case ChoiceType<?> choice -> any(choice.options());
          case ReferenceType reference ->
              reference.isModel() ? model() : any(document.model().table(reference.kind()).ids());
          default ->
              switch (own) {
                case Boolean on -> !on;
                case String _ -> "n\"\n石_" + random.nextInt(50);
                case Rgba _ -> Rgba.ofSrgb(random.nextInt());
                case Json _ -> any(PropertyType.values()).blank();
                case Collision _ ->
                    random.nextInt(4) == 0
                        ? new Collision.OfModel(model())
                        : any(Collision.Fit.values());
                case ScatterLayout _ -> layout();
                default -> own;
              };
        };
    return field.set(rows, (T) value);
  }

  private ScatterLayout layout() {
    return switch (random.nextInt(3)) {
      case 0 -> new ScatterLayout.Grid(2, 1 + random.nextInt(2), 1, 1);
      case 1 -> new ScatterLayout.Path(List.of(vector(), vector()), 2, false);
      default -> new ScatterLayout.Area(List.of(dab()), 0.5, 0.2, 45);
    };
  }

  private List<CurvePoint> curvePoints() {
    return Stream.generate(this::vector).limit(3).map(at -> CurvePoint.of(at.x, at.z)).toList();
  }

  private ScatterLayout.Dab dab() {
    return new ScatterLayout.Dab(vector(), 1.5, true);
  }

  private IntStream shown() {
    return Selection.all(document).stream();
  }

  private int node() {
    return any(shown());
  }

  private Site cell() {
    return Site.cell(random.nextInt(2), 0, 0);
  }

  private Site edge() {
    return cell().step(any(Heading.ALL), 1);
  }

  private int having(Component<?> component) {
    return any(shown().filter(node -> component.has(document, node)));
  }

  private Path tableFile() {
    return TestModels.write(
        folder.resolve("plots.csv"),
        Blob.of(
            "id,model,x,z,tint,hp\na,cube,%d,0,#ff0000,3\nb%d,sphere,1,2,,%d\n"
                .formatted(random.nextInt(3), random.nextInt(2), random.nextInt(3))));
  }

  private int model() {
    return any(document.library().models()).root();
  }

  private int image() {
    return any(document.images());
  }

  private String key() {
    return "key" + random.nextInt(3);
  }

  private <T> T any(T[] options) {
    return any(List.of(options));
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  /** One of these, or -1 if there is none. */
  private int any(IntStream ids) {
    int[] all = ids.toArray();
    return all.length == 0 ? -1 : all[random.nextInt(all.length)];
  }

  /** A project of the nodes that are selected. */
  private Path copied() {
    Path file = folder.resolve("copied%d.diorama".formatted(sent.size()));
    ProjectFile.write(
        CopiedNodes.of(
                new State(document),
                nodes,
                new EditContext().with(Keys.startingAt(random.nextLong())))
            .document(),
        file,
        Progress.NONE);
    return file;
  }

  /** The same path each time, so that all but the first import are reloads. */
  private Path modelFile() {
    Path file = folder.resolve("kit/thing.gltf");
    return random.nextBoolean()
        ? TestModels.everything(file, random.nextBoolean())
        : TestModels.gltf(
            file,
            TestModels.materials()
                +
"""
, "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 3}, "material": 0}]}],
"nodes": [{"name": "face", "children": [1]}, {"name": "knee", "mesh": 0, "scale": [1, %d, 1]}],
"scenes": [{"nodes": [0]}]
"""
                    .formatted(1 + random.nextInt(9)));
  }

  private Path picture() {
    int colour = random.nextInt(1 << 24);
    return TestModels.write(
        folder.resolve("pictures/%06x.png".formatted(colour)), TestModels.png(colour));
  }

  private Vector3d vector() {
    return new Vector3d(random.nextFloat(-3, 3), random.nextFloat(-3, 3), random.nextFloat(-3, 3));
  }
}
