package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.MeshoptView;
import dev.diorama.assets.gltf.MeshoptView.Filter;
import dev.diorama.assets.gltf.MeshoptView.Mode;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Compresses the views that accessors read, so that each unpacks to the bytes that it had. That is
 * safe whatever an unknown extension says of them.
 */
final class ViewsInPlace {
  /** About what the extension adds to a view's JSON. */
  private static final int OVERHEAD = 140;

  private ViewsInPlace() {}

  static Model compress(Model model, Progress progress) {
    Map<Integer, MeshoptView> forms = new TreeMap<>();
    for (int id : model.table(Kind.ACCESSOR).ids().toArray()) {
      JsonCursor view = model.field(Kind.ACCESSOR, id).get("bufferView");
      if (view.exists()) {
        forms.putIfAbsent(view.natural(), form(model.accessor(id)));
      }
    }
    forms
        .values()
        .removeIf(form ->
            form.mode() == Mode.ATTRIBUTES && (form.stride() % 4 != 0 || form.stride() > 256));
    List<Map.Entry<Integer, MeshoptView>> jobs = List.copyOf(forms.entrySet());
    List<Entry> packed =
        Workers.map(
            jobs, job -> pack(model.table(Kind.VIEW).get(job.getKey()), job.getValue()), progress);
    ModelEditor out = model.edit();
    for (int i = 0; i < jobs.size(); i++) {
      int view = jobs.get(i).getKey();
      if (size(packed.get(i)) + OVERHEAD < size(model.table(Kind.VIEW).get(view))) {
        out.set(Kind.VIEW, view, packed.get(i));
        out.setRoot(Extensions.require(out.root(), MeshoptView.EXTENSION));
      }
    }
    return out.build();
  }

  /** The mode for triangles may turn them, and the one for indices loses the top bits of 32. */
  private static MeshoptView form(Accessor first) {
    int stride = Objects.requireNonNull(first.dense()).stride();
    return new MeshoptView(stride == 2 ? Mode.INDICES : Mode.ATTRIBUTES, Filter.NONE, stride);
  }

  private static Entry pack(Entry view, MeshoptView form) {
    // The last of some interleaved elements may stop short of the stride.
    int whole = Math.ceilDiv(size(view), form.stride()) * form.stride();
    byte[] bytes = Arrays.copyOf(Objects.requireNonNull(view.bytes()).toArray(), whole);
    return form.pack(view.json(), Blob.of(bytes));
  }

  private static int size(Entry view) {
    return Objects.requireNonNull(view.bytes()).size();
  }
}
