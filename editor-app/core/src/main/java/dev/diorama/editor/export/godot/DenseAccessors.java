package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.ShapeWriter;
import java.util.BitSet;
import java.util.Objects;

/** Writes sparse accessors out in full. Godot cannot read those that share a buffer view. */
final class DenseAccessors {
  private DenseAccessors() {}

  static Model of(Model model) {
    BitSet vertices = new BitSet();
    for (int mesh : model.table(Kind.MESH).ids().toArray()) {
      JsonCursor json = model.field(Kind.MESH, mesh);
      References.to(Kind.ACCESSOR, Kind.MESH, json.object()).forEach(vertices::set);
      json.get("primitives").elements().stream()
          .map(primitive -> primitive.get("indices"))
          .filter(JsonCursor::exists)
          .forEach(indices -> vertices.clear(indices.natural()));
    }
    ModelEditor result = model.edit();
    for (int id : model.table(Kind.ACCESSOR).ids().toArray()) {
      Accessor data = model.accessor(id);
      if (data.sparse() != null || data.dense() == null) {
        Accessor.StridedRange run =
            Objects.requireNonNull(AccessorFactory.dense(data, vertices.get(id)).dense());
        JsonObject view =
            vertices.get(id) ? ShapeWriter.vertexView(run.stride()) : JsonObject.EMPTY;
        JsonObject json = model.field(Kind.ACCESSOR, id).object().without("sparse", "byteOffset");
        result.set(
            Kind.ACCESSOR,
            id,
            new Entry(json.with("bufferView", result.add(Kind.VIEW, view, run.bytes()))));
      }
    }
    return result.build();
  }
}
