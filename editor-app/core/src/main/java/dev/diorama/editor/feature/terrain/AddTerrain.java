package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

@Doc(
    label = "Terrain",
    value =
        "Adds a terrain about the origin: flat, with hills, or from a heightmap. Its chunks are its children. Answers with its key as `node`.")
public record AddTerrain(
    String name,
    @Doc(value = "Its length along X and Z.", unit = "m", otherwise = "[256, 256]") Vector2dc size,
    @Doc(
            "An image, best a 16-bit PNG or an EXR. Its top row lies at -Z, and its corner pixels at the corners.")
        @Nullable Path heightmap,
    @Doc(
            value =
                "How far the heightmap's white is above its black, which is at 0; or how high the hills are. If left out, a quarter of `hills`, a tenth of the longer side for a heightmap, or 1 for an EXR.",
            unit = "m",
            min = 0,
            max = 100_000)
        @Nullable Double height,
    @Doc(
            value = "With no heightmap, about how far apart hills are. With 0, it is flat.",
            unit = "m",
            min = 0,
            otherwise = "0")
        double hills,
    @Doc(value = "Another number gives other hills.", otherwise = "1") int seed,
    @Doc(
            value =
                "The cells along its longer side. If left out, about one a metre, from 64 to 1,024, and at least the heightmap's.",
            min = 1,
            max = Terrain.MAX_CELLS)
        @Nullable Integer cells)
    implements Task {

  public static AddTerrain withHills(double side, double hills, int seed) {
    return new AddTerrain("", new Vector2d(side, side), null, null, hills, seed, null);
  }

  @Override
  public String activity() {
    return "Making the terrain";
  }

  @Override
  public Change prepare(Context context) {
    return change();
  }

  /** Reads the heightmap, or works out the hills. */
  public Change change() {
    double longer = Math.max(size.x(), size.y());
    int wanted = cells != null ? cells : Math.clamp(Math.round(longer), 64, Terrain.SMALL_GRID);
    Terrain plain =
        grid(
            Math.max((int) Math.round(wanted * size.x() / longer), 1),
            Math.max((int) Math.round(wanted * size.y() / longer), 1));
    TileMap.Editor heights = TileMap.EMPTY.edit(Float.BYTES);
    if (heightmap == null) {
      double top = Objects.requireNonNullElse(height, hills / 4);
      if (hills > 0) {
        plain
            .points()
            .forEach((i, j) ->
                heights.putFloat(
                    i, j, (float) (top * hill(plain.x(i) / hills, plain.z(j) / hills))));
      }
      return new Adding(this, plain, heights.build());
    }
    Blob file = Blob.read(heightmap);
    Heightmap image = Refusal.withContext(heightmap, () -> Heightmap.decode(file));
    double top = Objects.requireNonNullElse(height, Exr.isExr(file) ? 1 : longer / 10);
    Terrain terrain =
        cells != null
            ? plain
            : grid(refined(image.width(), plain.columns()), refined(image.height(), plain.rows()));
    terrain
        .points()
        .forEach((i, j) ->
            heights.putFloat(
                i,
                j,
                (float)
                    (top
                        * bilinear(
                            image,
                            i * (image.width() - 1.0) / terrain.columns(),
                            j * (image.height() - 1.0) / terrain.rows()))));
    return new Adding(this, terrain, heights.build());
  }

  private Terrain grid(int columns, int rows) {
    return new Terrain(
        size,
        columns,
        rows,
        Math.max(columns, rows) > Terrain.SMALL_GRID ? 0.05 : 0.02,
        List.of(Layer.of(-1, -1, 1, Layer.Rule.NONE, 0)));
  }

  /**
   * A whole number of cells for each pixel, so that every pixel keeps its height, and a road has
   * cells to cut.
   */
  private int refined(int pixels, int wanted) {
    if (pixels > Terrain.MAX_CELLS + 1) {
      throw new Refusal(
          "%s has %,d pixels a side, and a terrain has up to 4,097 heights. Give cells, to scale it down."
              .formatted(heightmap, pixels));
    }
    int own = Math.max(pixels - 1, 1);
    return own * Math.max(Math.round(wanted / (float) own), 1);
  }

  /** Valley floors are smoother than hilltops, as sediment makes them. */
  private double hill(double x, double z) {
    double broad = Noise.smoothstep(0.5 + 0.55 * Noise.octaves(x + 0.3, z + 0.7, 2, seed));
    return broad * (0.9 + 0.1 * Noise.octaves(4 * x, 4 * z, 3, seed + 1));
  }

  private static double bilinear(Heightmap image, double x, double y) {
    int left = (int) x;
    int top = (int) y;
    double upper =
        pixel(image, left, top) * (left + 1 - x) + pixel(image, left + 1, top) * (x - left);
    double lower =
        pixel(image, left, top + 1) * (left + 1 - x) + pixel(image, left + 1, top + 1) * (x - left);
    return upper * (top + 1 - y) + lower * (y - top);
  }

  /** An EXR may mark a hole with what is no number. */
  private static float pixel(Heightmap image, int x, int y) {
    float value =
        image
            .heights()[
            Math.min(y, image.height() - 1) * image.width() + Math.min(x, image.width() - 1)];
    return Math.abs(value) < 1e9 ? value : 0;
  }

  private record Adding(AddTerrain asked, Terrain terrain, @Nullable TileMap heights)
      implements Change {
    @Override
    public String label() {
      return "Add terrain";
    }

    @Override
    public List<Command> commands() {
      return List.of(asked);
    }

    @Override
    public void apply(Draft draft) {
      List<Layer> layers =
          List.of(
              Layer.of(-1, GroundImage.MEADOW.in(draft), 4, Layer.Rule.NONE, 0),
              Layer.of(-1, GroundImage.CLIFF.in(draft), 6, Layer.Rule.RANGE, 38),
              Layer.of(-1, GroundImage.EARTH.in(draft), 4, Layer.Rule.VERGES, 0));
      int node = draft.addNode(asked.name, "terrain", new Vector3d());
      draft
          .nodes()
          .setRest(node, ExtrasValue.COLLISION.set(JsonObject.EMPTY, Collision.Fit.MESH.json()));
      Terrain.COMPONENT.set(draft, node, terrain.with(layers));
      Terrain.HEIGHTS.set(draft, node, heights);
    }
  }
}
