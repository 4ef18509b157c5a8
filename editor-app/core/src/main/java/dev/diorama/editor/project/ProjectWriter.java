package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.KeyNaming;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.document.Retention;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.recipe.Baseline;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Writes a document as the text that docs/project-format.md describes: a record for each thing, in
 * the order of their keys.
 */
final class ProjectWriter implements StoredForm {
  /** Enough that setting up a chunk's compression costs little, and few enough for many cores. */
  private static final int RECORDS_PER_CHUNK = 1 << 13;

  /** A record of anything but a node's row. */
  private record Other(long key, String type, Consumer<RecordWriter> body) {}

  private final Path folder;
  private final Document document;
  private final NodeRecords records;
  private final Map<String, Blob> blobs = new ConcurrentHashMap<>();
  private final Naming naming;
  private final int[] nodes;

  private final List<Other> others = new ArrayList<>();
  private final Map<Integer, IntList> scenesOfRoots = new HashMap<>();
  private final BitSet inFirstScene = new BitSet();

  /** Paths are written from {@code folder}. */
  ProjectWriter(Retention retention, Path folder, RecordKeys previous) {

    this.folder = folder;
    document = retention.document();
    records = new NodeRecords(retention);

    naming = new StoredNaming(false);
    nodes = byKey(records.written().stream().toArray());
    for (EntityType type : EntityType.ALL) {
      List<Component<?>> components = FeatureRegistry.components(type);
      IntStream rows =
          type.equals(EntityType.NODE) || type.equals(EntityType.SETTINGS)
              ? IntStream.empty()
              : retention.rows(type).stream();
      rows.forEach(row ->
          others.add(
              new Other(
                  document.key(type, row),
                  type.name(),
                  out -> {
                    out.number(ProjectText.ORDER, document.order(type, row));
                    components.stream()
                        .filter(each -> each.has(document, row))
                        .forEach(each -> out.component(each, document, row));
                  })));
    }
    records
        .absent()
        .forEach(gone ->
            others.add(
                new Other(
                    gone.key(),
                    EntityType.NODE.name(),
                    out -> {
                      out.key(ProjectText.OF, document.key(gone.root()));
                      if (gone.part() >= 0) {
                        out.key(ProjectText.PART, document.key(gone.part()));
                      }
                      out.value(Flag.DELETED.member(), Json.of(true));
                    })));
    for (int scene = 0; scene < document.size(EntityType.SCENE); scene++) {
      int index = scene;
      document
          .model()
          .scenes()
          .get(scene)
          .roots()
          .forEach(
              index == 0
                  ? inFirstScene::set
                  : root -> scenesOfRoots.computeIfAbsent(root, _ -> new IntList()).add(index));
    }
    if (!previous.isEmpty()) {
      addRemoved(previous);
    }
    others.sort((a, b) -> Long.compareUnsigned(a.key(), b.key()));
  }

  private void addRemoved(RecordKeys previous) {
    LongIntMap written = new LongIntMap(records());
    IntStream.of(nodes).forEach(node -> written.put(document.key(node), 0));
    others.forEach(other -> written.put(other.key(), 0));
    previous
        .removed(key -> written.get(key) >= 0)
        .forEach(gone ->
            others.add(
                new Other(
                    gone.key(),
                    gone.type(),
                    out -> out.value(ProjectText.REMOVED, Json.of(true)))));
  }

  /** What one sitting has made has keys that count up, so it is sorted as one block. */
  private int[] byKey(int[] rows) {
    IntList starts = new IntList();
    for (int at = 0; at < rows.length; at++) {
      if (at == 0 || document.key(rows[at]) != document.key(rows[at - 1]) + 1) {
        starts.add(at);
      }
    }
    long[] heads = new long[starts.size()];
    LongIntMap blocks = new LongIntMap(heads.length);
    for (int block = 0; block < heads.length; block++) {
      heads[block] = document.key(rows[starts.get(block)]) ^ Long.MIN_VALUE;
      blocks.put(heads[block], block);
    }
    starts.add(rows.length);
    Arrays.sort(heads);
    int[] sorted = new int[rows.length];
    int filled = 0;
    for (long head : heads) {
      if (filled > 0 && (document.key(sorted[filled - 1]) ^ Long.MIN_VALUE) >= head) {
        throw new IllegalStateException("two nodes have one key");
      }
      int block = blocks.get(head);
      int count = starts.get(block + 1) - starts.get(block);
      System.arraycopy(rows, starts.get(block), sorted, filled, count);
      filled += count;
    }
    return sorted;
  }

  @Override
  public int records() {
    return nodes.length + others.size();
  }

  @Override
  public int chunks() {
    return Math.max(1, Math.ceilDiv(nodes.length, RECORDS_PER_CHUNK));
  }

  @Override
  public List<Blob> results(boolean inline) {
    return ResultLines.write(records.results(), new StoredNaming(inline));
  }

  @Override
  public Map<String, Blob> blobs() {
    return new TreeMap<>(blobs);
  }

  @Override
  public void writeChunk(int index, OutputStream stream) throws IOException {
    int from = index * RECORDS_PER_CHUNK;
    int to = Math.min(from + RECORDS_PER_CHUNK, nodes.length);
    long first = index == 0 ? 0 : document.key(nodes[from - 1]);
    RecordWriter.write(
        stream,
        naming,
        index == 0 ? -1 : ProjectText.section(first),
        out -> {
          if (index == 0) {
            writeSettings(out);
          }
          int other = index == 0 ? 0 : firstOtherAfter(first);
          for (int at = from; at <= to && (at < to || to == nodes.length); at++) {
            long key = at < to ? document.key(nodes[at]) : -1;
            for (;
                other < others.size() && Long.compareUnsigned(others.get(other).key(), key) <= 0;
                other++) {
              out.begin(others.get(other).type(), others.get(other).key());
              others.get(other).body().accept(out);
              out.end();
            }
            if (at < to) {
              writeNode(nodes[at], out);
            }
          }
          if (to == nodes.length) {
            out.finish();
          }
        });
  }

  private int firstOtherAfter(long key) {
    int low = 0;
    for (int high = others.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (Long.compareUnsigned(others.get(middle).key(), key) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Each has a record even at its default, so that two branches never both add one. */
  private void writeSettings(RecordWriter out) {
    out.start();
    out.setting(ProjectText.DEFAULT_SCENE, sceneKey(document.model().scene()));
    out.setting(ProjectText.SHOWN_SCENE, sceneKey(document.scene()));
    FeatureRegistry.components(EntityType.SETTINGS)
        .forEach(each -> out.setting(each.member(), RecordWriter.json(each, document, 0, naming)));
  }

  private Json sceneKey(int scene) {
    return scene < 0
        ? Json.Literal.NULL
        : Json.of(Keys.text(document.key(EntityType.SCENE, scene)));
  }

  private void writeNode(int node, RecordWriter out) {
    Baseline baseline = records.baseline(node);
    int parent = document.nodes().parent(node);
    out.begin(EntityType.NODE.name(), document.key(node));
    if (records.isPart(node)) {
      out.key(ProjectText.OF, document.key(document.placement(node)));
      out.key(ProjectText.PART, document.key(document.template(node)));
    } else if (records.isInstance(node)) {
      out.key(ProjectText.OF, document.key(parent));
    }
    if (records.hasOwnPlace(node)) {
      writePlace(node, parent, out);
    }
    if (records.hasOwnOrder(node)) {
      out.number(ProjectText.ORDER, document.order(EntityType.NODE, node));
    }
    if (records.hasOwnModel(node, baseline.instance())) {
      out.value(ProjectText.MODEL, ReferenceType.MODEL.write(document.placedModel(node), naming));
    }
    if (records.isDeletedByHand(node)) {
      out.value(Flag.DELETED.member(), Json.of(document.isDeleted(node)));
    }
    writeValues(baseline, node, out);
    if (records.hasOwnOrigin(node)) {
      out.component(Origins.OF_MODEL, document, node);
    }
    if (baseline.template() < 0 && Origins.OF_PREFAB.has(document, node)) {
      out.component(Origins.OF_PREFAB, document, node);
    }
    out.end();
  }

  private void writeValues(Baseline baseline, int node, RecordWriter out) {
    List<Component<?>> values = records.values(baseline, node);
    for (int i = 0; i < values.size(); i++) {
      if (records.says(values.get(i), baseline, node)
          && !isEmptied(values.get(i), baseline, node)) {
        writeValue(values.get(i), baseline, node, out);
      }
    }
  }

  /** A deleted node's members may only have referred to what is not saved, such as a skin. */
  private boolean isEmptied(Component<?> component, Baseline baseline, int node) {
    return document.isDeleted(node)
        && baseline.template() < 0
        && GltfComponents.MEMBERS.equals(component)
        && JsonObject.EMPTY.equals(
            GltfComponents.MEMBERS.type().write(document.nodes().rest(node), naming));
  }

  private <T> void writeValue(
      Component<T> component, Baseline baseline, int node, RecordWriter out) {
    T inherited = ProjectText.isPatched(component) ? baseline.value(component) : null;
    if (inherited == null) {
      out.component(component, document, node);
    } else {
      out.patch(
          component,
          inherited,
          Objects.requireNonNullElseGet(
              component.get(document, node),
              () -> Objects.requireNonNull(component.type().empty())));
    }
  }

  private void writePlace(int node, int parent, RecordWriter out) {
    if (parent >= 0) {
      out.key(ProjectText.PARENT, document.key(parent));
    } else if (document.isTemplate(node)) {
      out.value(Flag.TEMPLATE.member(), Json.of(true));
    } else if (!inFirstScene.get(node) || scenesOfRoots.containsKey(node) || records.isPart(node)) {
      IntStream scenes =
          IntStream.concat(
              IntStream.of(0).filter(_ -> inFirstScene.get(node)),
              IntStream.of(scenesOfRoots.getOrDefault(node, new IntList()).toArray()));
      out.value(ProjectText.SCENES, Json.array(scenes.mapToObj(this::sceneKey)));
    }
  }

  private final class StoredNaming extends KeyNaming {
    private final boolean inline;

    StoredNaming(boolean inline) {
      super(document);
      this.inline = inline;
    }

    /** No relative path leads to another drive; such a source is found again by relinking. */
    @Override
    public Json nameFile(Path file) {
      Path relative =
          Objects.equals(folder.getRoot(), file.getRoot())
              ? folder.relativize(file)
              : file.getFileName();
      return Json.of(String.valueOf(relative).replace(file.getFileSystem().getSeparator(), "/"));
    }

    @Override
    public Json nameBlob(Blob bytes) {
      if (inline) {
        return ResultLines.inline(bytes);
      }
      blobs.putIfAbsent(bytes.hash(), bytes);
      return Json.of(bytes.hash());
    }
  }
}
