package dev.diorama.assets.builtin;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Scene;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.List;

/** Builds a model of one node, a material slot at a time. */
final class SingleMeshBuilder {
  private final String name;
  private final ModelEditor model = Model.EMPTY.edit();
  private final List<Json> primitives = new ArrayList<>();

  SingleMeshBuilder(String name) {
    this.name = name;
  }

  /** A material that is neither metal nor shiny. */
  static JsonObject matte(String name, Rgba colour) {
    return JsonObject.EMPTY
        .with("name", name)
        .with(
            Material.PBR,
            JsonObject.EMPTY
                .with("baseColorFactor", colour.json())
                .with("metallicFactor", 0)
                .with("roughnessFactor", Json.of(0.8f)));
  }

  SingleMeshBuilder slot(SurfaceBuilder surfaces, JsonObject material) {
    JsonObject primitive = new ShapeWriter(model).primitive(surfaces.shape());
    primitives.add(primitive.with("material", model.add(Kind.MATERIAL, material)));
    return this;
  }

  /** A slot whose material takes its colour from an image. */
  SingleMeshBuilder slot(
      SurfaceBuilder surfaces,
      JsonObject material,
      String imageName,
      Blob image,
      JsonObject sampler) {
    JsonObject named = JsonObject.EMPTY.with("name", imageName);
    JsonObject texture =
        JsonObject.EMPTY
            .with("source", model.add(Kind.IMAGE, named, image))
            .with("sampler", model.add(Kind.SAMPLER, sampler));
    JsonObject info = JsonObject.EMPTY.with("index", model.add(Kind.TEXTURE, texture));
    return slot(surfaces, material.update(Material.PBR, pbr -> pbr.with("baseColorTexture", info)));
  }

  Model build() {
    JsonObject mesh =
        JsonObject.EMPTY.with("name", name).with("primitives", new Json.Array(primitives));
    int node = model.nodes().add();
    model.nodes().setName(node, name);
    model.nodes().setMesh(node, model.add(Kind.MESH, mesh));
    model.scenes().add(new Scene(Ids.of(node)));
    model.setDefaultScene(0);
    return model.build();
  }
}
