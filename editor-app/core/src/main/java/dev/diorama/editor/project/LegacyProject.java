package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.ModelDefinition;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.animation.AnimatedModel;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.tiles.TilesFeature;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads project formats 1 and 2, whose rows had no keys. They get keys from their indices. */
final class LegacyProject {
  /** One more than any row's bits could add up to. */
  private static final int FLAG_LIMIT = 8192;

  private final Archive in;
  private final Path folder;
  private final Model model;
  private final PassthroughMigration.Result migration;
  private final Draft draft;
  private final Damage damage = new Damage();

  /** From the ids that library models had to their roots. */
  private final Map<Integer, Integer> roots = new HashMap<>();

  private LegacyProject(
      Archive in,
      JsonCursor manifest,
      JsonCursor library,
      Path folder,
      Function<String, Blob> blobs) {
    this.in = in;
    this.folder = folder;
    int size = manifest.get("nodes").natural();
    Nodes.checkSize(size);
    model =
        LegacyModel.read(
            ZipContainer.readJson("model", in),
            LegacyNodeColumns.read(in, size, manifest.get("version").natural()),
            blobs,
            damage);
    migration =
        PassthroughMigration.apply(
            model,
            library.get("opened").elements().stream().map(this::passthrough).toList(),
            library.get("models").elements().stream()
                .map(each -> passthrough(each.get("file")))
                .toList(),
            column("original", IntColumn.NONE, size)::get);
    draft = new Draft(Document.blank(), migration.model());
  }

  static Outcome<Document> read(
      Archive in, JsonCursor manifest, Path folder, Function<String, Blob> blobs) {
    JsonCursor library = ZipContainer.readJson("library", in);
    LegacyProject project = new LegacyProject(in, manifest, library, folder, blobs);
    project.readNodes();
    project.readLibrary(library, blobs);
    project.readPreferences(manifest.get("preferences"));
    project.draft.showScene(
        manifest.get("shownScene").index(project.model.scenes().size(), "scenes"));
    return project.finish();
  }

  private IntColumn column(String name, IntColumn blank, long limit) {
    return LegacyNodeColumns.readInts(in, name, model.nodes().size(), blank, blank.get(0), limit);
  }

  private void readNodes() {
    int size = model.nodes().size();
    IntColumn flags = column("flags", IntColumn.ZEROS, FLAG_LIMIT);
    flags.forEachRow(node -> {
      for (Flag flag : Flag.values()) {
        draft.set(flag, node, flag.in(flags.get(node)));
      }
    });
    for (int node = 0; node < size; node++) {
      int parent = model.nodes().parent(node);
      if (parent >= 0
          && (draft.is(Flag.TEMPLATE, node) != draft.is(Flag.TEMPLATE, parent)
              || (draft.is(Flag.DELETED, parent) && !draft.is(Flag.DELETED, node)))) {
        throw new Refusal(
            "nodes/flags[%d] contradicts that of its parent, %d.".formatted(node, parent));
      }
    }
    readOrigins("", draft.origins());
    readOrigins("prefab-", draft.prefabs());
    List<Look> looks =
        ZipContainer.readJson("looks", in).elements().stream()
            .map(look -> new Look(look.elements().stream().map(this::slot).toList()))
            .toList();
    IntColumn worn = column("look", IntColumn.NONE, looks.size());
    worn.forEachRow(node -> draft.setLook(node, looks.get(worn.get(node))));
    draft.orderChildren(0);
    model.scenes().forEach(scene -> draft.order(scene.roots()));
    draft.reserveNames(model.nodes());
  }

  private void readOrigins(String prefix, Origins.Editor origins) {
    IntColumn placements = column(prefix + "placement", IntColumn.NONE, model.nodes().size());
    IntColumn originals = column(prefix + "original", IntColumn.NONE, model.nodes().size());
    originals.forEachRow(node ->
        origins.set(
            node, placements.get(node) < 0 ? node : placements.get(node), originals.get(node)));
  }

  private SlotLook slot(JsonCursor slot) {
    float[] tiling = slot.get("tiling").numbers(1, 1);
    float[] offset = slot.get("offset").numbers(0, 0);
    return new SlotLook(
        id(slot.get("material"), Kind.MATERIAL),
        id(slot.get("image"), Kind.IMAGE),
        Rgba.of(slot.get("tint")),
        new UvTransform(offset[0], offset[1], 0, tiling[0], tiling[1]));
  }

  /** -1 if absent. */
  private int id(JsonCursor id, Kind kind) {
    return id.exists() && id.integer() != -1 ? id.index(model.size(kind), kind.plural()) : -1;
  }

  private Ids ids(JsonCursor list, Kind kind) {
    return Ids.of(list.elements().stream().mapToInt(id -> id(id, kind)));
  }

  private void readLibrary(JsonCursor json, Function<String, Blob> blobs) {
    json.get("imageSources")
        .elements()
        .forEach(source ->
            Library.IMAGE_SOURCE.set(
                draft,
                source.get("image").index(model.size(Kind.IMAGE), "images"),
                source(source)));
    json.get("materials")
        .elements()
        .forEach(
            id -> Library.KEPT.set(draft, id.index(model.size(Kind.MATERIAL), "materials"), true));
    if (json.get("opened").elements().isEmpty()) {
      throw json.get("opened").mustBe("a list of at least one");
    }
    migration
        .passthroughs()
        .subList(0, json.get("opened").elements().size())
        .forEach(file -> Library.OPENED.set(draft, draft.add(EntityType.FILE), file));
    json.get("models").elements().forEach(this::readModel);
    JsonCursor panorama = json.get("panorama");
    try {
      Environment.PANORAMA.set(
          draft,
          0,
          panorama.exists()
              ? new Environment.SkyImage(
                  panorama.get("name").text(), blobs.apply(panorama.get("blob").text()))
              : null);
    } catch (Naming.MissingBlob e) {
      damage.note(Environment.PANORAMA, 0, e);
    }
    IdentityMemo<JsonObject, JsonObject> byRoots = new IdentityMemo<>(this::withModelRoots);
    Nodes nodes = migration.model().nodes();
    nodes.rests().forEachRow(node -> draft.nodes().setRest(node, byRoots.apply(nodes.rest(node))));
  }

  private JsonObject withModelRoots(JsonObject node) {
    return Collision.in(node) instanceof Collision.OfModel(int id)
        ? ExtrasValue.COLLISION.set(
            node,
            roots.containsKey(id)
                ? new Collision.OfModel(Objects.requireNonNull(roots.get(id))).json()
                : Collision.Fit.NONE.json())
        : node;
  }

  private void readModel(JsonCursor json) {
    int root = LegacyModel.root(json.get("root"), model.nodes());
    if (!draft.is(Flag.TEMPLATE, root) || draft.is(Flag.DELETED, root)) {
      throw json.get("root").refusal("which is no template");
    }
    int file = draft.size(EntityType.FILE) + roots.size();
    roots.put(json.get("id").natural(), root);
    JsonCursor images = json.get("images");
    JsonCursor materials = json.get("materials");
    Library.DEFINITION.set(
        draft,
        root,
        new ModelDefinition(
            json.get("name").text(),
            json.get("category").text(),
            json.get("prefab").isTrue(),
            json.get("sources").elements().stream().map(this::source).toList(),
            images.object().keys().stream()
                .map(hash -> new ModelDefinition.ReadImage(hash, id(images.get(hash), Kind.IMAGE)))
                .toList(),
            materials.object().keys().stream()
                .map(hash ->
                    new ModelDefinition.ReadMaterial(hash, id(materials.get(hash), Kind.MATERIAL)))
                .toList()));
    Library.IMPORTED.set(draft, root, migration.passthroughs().get(file));
    draft.setOrder(EntityType.NODE, root, roots.size());
    json.get("asRead")
        .elements()
        .forEach(row ->
            Library.AS_READ.set(
                draft,
                row.get("node").index(model.nodes().size(), "nodes"),
                migration.nodeJson().get(file).apply(row.get("gltf").object())));
  }

  private Source source(JsonCursor json) {
    return new Source(
        folder.resolve(Naming.NONE.findFile(json.get("path"))).normalize(),
        json.get("hash").text());
  }

  private GltfPassthrough passthrough(JsonCursor json) {
    JsonObject root = json.get("gltf").object();
    Extensions.declared(root, Extensions.USED);
    Extensions.declared(root, Extensions.REQUIRED);
    return new GltfPassthrough(
        root, lists(json.get("spare")), lists(json.get("pinned")), json.get("sceneless").isTrue());
  }

  private Map<Kind, Ids> lists(JsonCursor json) {
    Map<Kind, Ids> lists = new EnumMap<>(Kind.class);
    Stream.of(Kind.values())
        .filter(kind -> json.get(kind.plural()).exists())
        .forEach(kind -> lists.put(kind, ids(json.get(kind.plural()), kind)));
    return lists;
  }

  private void readPreferences(JsonCursor json) {
    JsonObject environment = json.get("environment").object();
    if (!environment.isEmpty()) {
      Environment.COMPONENT.set(
          draft,
          0,
          Environment.COMPONENT
              .type()
              .read(
                  JsonCursor.of(
                      "environment",
                      environment
                          .without("toneMapping")
                          .with(
                              "toneMapped",
                              Json.of(!environment.text("toneMapping").equals("none")))),
                  Naming.NONE));
    }
    Variants.CHOSEN.set(
        draft, 0, json.get("variant").text("").isEmpty() ? null : json.get("variant").text());
    TilesFeature.GRID.set(
        draft,
        0,
        json.get("tileGrid").exists()
            ? TilesFeature.GRID.type().read(json.get("tileGrid"), Naming.NONE)
            : null);
    for (JsonCursor preset : json.get("presets").elements()) {
      Preset.COMPONENT.set(
          draft,
          draft.add(EntityType.PRESET),
          new Preset(
              preset.get("name").text(),
              preset.get("path").text(),
              RecordType.of(ExportOptions.class).read(preset.get("options"), Naming.NONE),
              ids(preset.get("groups"), Kind.NODE),
              preset.get("onSave").isTrue()));
    }
    roots.forEach((id, root) ->
        AnimatedModel.CLIP_OF_MODEL.set(draft, root, clip(json.get("clip of model " + id))));
    IntStream.range(0, draft.size(EntityType.FILE))
        .forEach(file ->
            AnimatedModel.CLIP_OF_FILE.set(draft, file, clip(json.get("clip of file " + file))));
  }

  private static @Nullable String clip(JsonCursor choice) {
    return !choice.exists() ? null : choice.value() instanceof Json.Text(String name) ? name : "";
  }

  private Outcome<Document> finish() {
    draft.numberRows(type -> Keys.fixed(type.name()));
    damage.dropDependents(draft);
    draft.renumberReferences(
        _ -> !damage.warnings().isEmpty(),
        (kind, row) ->
            kind == Kind.NODE || kind == Kind.IMAGE || draft.model().get(kind, row) != null
                ? row
                : -1);
    ModelCheck.content(draft.settle().model());
    IntColumn places = column("scatter-key", IntColumn.NONE, 1L << 31);
    LegacyScatters scatters = new LegacyScatters(draft, places, roots);
    ZipContainer.readJson("scatters", in)
        .elements()
        .forEach(recipe ->
            scatters.add(
                recipe.get("node").index(model.nodes().size(), "nodes"), recipe, this::ids));
    scatters.finish();
    deriveKeysOfParts();
    return damage.outcome(draft.build(), List.of());
  }

  /** So that a part which the user has not changed needs no record. */
  private void deriveKeysOfParts() {
    Document document = draft.settle();
    LongIntMap taken = new LongIntMap(0);
    for (int node = 0; node < document.nodes().size(); node++) {
      if (document.template(node) >= 0
          && document.placement(node) != node
          && !document.isTemplate(node)
          && !document.is(Flag.GENERATED, node)) {
        long key =
            Keys.derive(
                document.key(document.placement(node)), document.key(document.template(node)));
        if (taken.get(key) < 0) {
          taken.put(key, node);
          draft.setKey(EntityType.NODE, node, key);
        }
      }
    }
  }
}
