package dev.diorama.editor.project;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** A recipe in a project's {@code scatters.json}. */
final class ScatterJson {
  private final Model model;

  ScatterJson(Model model) {
    this.model = model;
  }

  static JsonObject write(Scatter scatter) {
    Scatter.Variation variation = scatter.variation();
    Scatter.Gallery gallery = scatter.gallery();
    return JsonObject.EMPTY
        .with("layout", write(scatter.layout()))
        .with(
            "models",
            Json.array(
                scatter.models().stream()
                    .map(c ->
                        JsonObject.EMPTY
                            .with("model", c.model())
                            .with("weight", Json.of(c.weight())))))
        .with("seed", scatter.seed())
        .with("turn", Json.of(variation.turn()))
        .with(
            "scale",
            Json.array(Stream.of(Json.of(variation.minScale()), Json.of(variation.maxScale()))))
        .with("lean", Json.of(variation.lean()))
        .with("images", ModelJson.ids(variation.images()))
        .with("avoided", ModelJson.ids(scatter.avoided()))
        .with("margin", Json.of(scatter.margin()))
        .with("gallery", gallery == null ? null : write(gallery));
  }

  private static JsonObject write(Scatter.Gallery gallery) {
    return JsonObject.EMPTY
        .with("slot", gallery.slot())
        .with("fit", gallery.fit().name())
        .with(
            "pictures",
            Json.array(
                gallery.pictures().stream()
                    .map(p ->
                        JsonObject.EMPTY
                            .with("image", p.image())
                            .with("aspect", Json.of(p.aspect())))));
  }

  private static JsonObject write(ScatterLayout layout) {
    return switch (layout) {
      case ScatterLayout.Area area ->
          type("area")
              .with("surfaces", ModelJson.ids(area.surfaces()))
              .with("dabs", Json.array(area.dabs().stream().map(ScatterJson::write)))
              .with("density", Json.of(area.density()))
              .with("spacing", Json.of(area.spacing()))
              .with("maxSlope", Json.of(area.maxSlope()));
      case ScatterLayout.Path path ->
          type("path")
              .with("points", Json.array(path.points().stream().map(ScatterJson::write)))
              .with("step", Json.of(path.step()))
              .with("closed", Json.of(path.closed()));
      case ScatterLayout.Grid grid ->
          type("grid")
              .with("columns", grid.columns())
              .with("rows", grid.rows())
              .with("step", Json.array(Stream.of(Json.of(grid.stepX()), Json.of(grid.stepZ()))));
      case ScatterLayout.Ring ring ->
          type("ring").with("radius", Json.of(ring.radius())).with("count", ring.count());
    };
  }

  private static JsonObject type(String name) {
    return JsonObject.EMPTY.with("type", name);
  }

  private static Json write(ScatterLayout.Dab dab) {
    return JsonObject.EMPTY
        .with("centre", write(dab.centre()))
        .with("radius", Json.of(dab.radius()))
        .with("onGround", Json.of(dab.onGround()));
  }

  private static Json write(Vector3dc point) {
    return Json.array(point);
  }

  Scatter read(JsonCursor json) {
    double[] scale = json.get("scale").precise(new double[] {1, 1});
    JsonCursor gallery = json.get("gallery");
    return new Scatter(
        layout(json.get("layout")),
        json.get("models").elements().stream()
            .map(c -> new Scatter.Choice(c.get("model").natural(), c.get("weight").precise()))
            .toList(),
        json.get("seed").integer(),
        new Scatter.Variation(
            json.get("turn").precise(),
            scale[0],
            scale[1],
            json.get("lean").precise(),
            ids(json.get("images"), Kind.IMAGE)),
        ids(json.get("avoided"), Kind.NODE),
        json.get("margin").precise(),
        gallery.exists()
            ? new Scatter.Gallery(
                pictures(gallery.get("pictures")),
                gallery.get("slot").natural(),
                gallery.get("fit").choice(Scatter.Fit.CROP))
            : null);
  }

  private List<Scatter.Picture> pictures(JsonCursor list) {
    return list.elements().stream()
        .map(p -> new Scatter.Picture(id(p.get("image"), Kind.IMAGE), p.get("aspect").number()))
        .toList();
  }

  private ScatterLayout layout(JsonCursor json) {
    return switch (json.get("type").text()) {
      case "area" ->
          new ScatterLayout.Area(
              ids(json.get("surfaces"), Kind.NODE),
              json.get("dabs").elements().stream()
                  .map(dab ->
                      new ScatterLayout.Dab(
                          point(dab.get("centre")),
                          dab.get("radius").precise(),
                          dab.get("onGround").isTrue()))
                  .toList(),
              json.get("density").precise(),
              json.get("spacing").precise(),
              json.get("maxSlope").precise());
      case "path" ->
          new ScatterLayout.Path(
              json.get("points").elements().stream().map(ScatterJson::point).toList(),
              json.get("step").precise(),
              json.get("closed").isTrue());
      case "grid" -> {
        double[] step = json.get("step").precise(new double[] {1, 1});
        yield new ScatterLayout.Grid(
            json.get("columns").natural(), json.get("rows").natural(), step[0], step[1]);
      }
      case "ring" ->
          new ScatterLayout.Ring(json.get("radius").precise(), json.get("count").natural());
      default -> throw json.get("type").mustBe("area, path, grid or ring");
    };
  }

  private static Vector3dc point(JsonCursor json) {
    return json.vector();
  }

  private Ids ids(JsonCursor list, Kind kind) {
    return Ids.of(list.elements().stream().mapToInt(id -> id(id, kind)));
  }

  private int id(JsonCursor id, Kind kind) {
    return id.index(model.size(kind), kind.plural());
  }
}
