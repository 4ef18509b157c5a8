package dev.diorama.render.bake;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.assets.light.Panorama;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.api.BakeResult;
import dev.diorama.render.api.PrefilteredEnvironment;
import dev.diorama.render.trace.SensorTracer;
import dev.diorama.render.trace.Sensors;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3fc;

/**
 * Bakes a scene's light: lightmaps, light probes and reflection probes. The same scene gives the
 * same bytes.
 */
public final class LightBaker {
  private static final int PROBE_IMAGE_WIDTH = 1024;

  private LightBaker() {}

  /** The tracer's scene must hold the input's instances. It has lit them at this exposure. */
  public static BakeResult bake(
      BakeInput input,
      SensorTracer tracer,
      float exposure,
      BakeQuality quality,
      Progress progress) {
    BakeBudget budget = BakeBudget.of(quality);
    LightmapAtlas atlas = LightmapAtlas.of(input, budget, progress.part(0, 0.03));
    var maps =
        new LightmapBaker(new AtlasTexels(atlas, input), atlas.density(), tracer, budget)
            .bake(exposure, progress.part(0.03, 0.8));
    // The images are compressed while the device works on.
    List<CompletableFuture<Blob>> images =
        Stream.of(maps.ambient(), maps.direct(), maps.direction(), maps.sight())
            .map(pixels ->
                CompletableFuture.supplyAsync(() -> LightEncoding.png(pixels, maps.width())))
            .toList();

    ProbeGrid grid = ProbeGrid.around(input, budget.probes());
    ProbeBaker probes = new ProbeBaker(grid, tracer);
    int[] words = probes.bake(budget.probePaths(), exposure, progress.part(0.8, 0.92));
    List<RoomFinder.RoomBox> rooms =
        RoomFinder.find(grid, probes.insideSolid, tracer, progress.part(0.92, 0.93));
    Blob reflections = reflections(rooms, tracer, budget, exposure, progress.part(0.93, 1));

    Function<Vector3fc, Vector3d> inWorld = point -> input.origin().add(point, new Vector3d());
    return new BakeResult(
        new BakedLight(
            images.get(0).join(),
            images.get(1).join(),
            images.get(2).join(),
            images.get(3).join(),
            LightEncoding.png(
                Arrays.copyOf(
                    words, Math.ceilDiv(words.length, PROBE_IMAGE_WIDTH) * PROBE_IMAGE_WIDTH),
                PROBE_IMAGE_WIDTH),
            reflections,
            new BakedLight.Grid(
                inWorld.apply(grid.origin()),
                grid.spacing(),
                grid.counts().x(),
                grid.counts().y(),
                grid.counts().z()),
            rooms.stream()
                .map(room ->
                    new BakedLight.Room(
                        inWorld.apply(room.eye()),
                        inWorld.apply(room.min()),
                        inWorld.apply(room.max())))
                .toList()),
        unwraps(atlas));
  }

  private static List<BakeResult.Unwrap> unwraps(LightmapAtlas atlas) {
    List<BakeResult.Unwrap> unwraps = new ArrayList<>();
    int first = 0;
    for (MeshUnwrap unwrap : atlas.unwraps()) {
      Ids instances = unwrap.group().instances();
      IntStream places =
          atlas.packing().corners().subList(first, first + instances.size()).stream()
              .mapToInt(corner -> corner.x() | corner.y() << 16);
      unwraps.add(
          new BakeResult.Unwrap(
              unwrap.group().mesh().byPrimitive(unwrap.cornerUvs()), instances, Ids.of(places)));
      first += instances.size();
    }
    return unwraps;
  }

  /** Each room has its panorama, and under that the blurred levels side by side. */
  private static Blob reflections(
      List<RoomFinder.RoomBox> rooms,
      SensorTracer tracer,
      BakeBudget budget,
      float exposure,
      Progress progress) {
    if (rooms.isEmpty()) {
      return LightEncoding.png(new int[1], 1);
    }
    Sensors eyes = new Sensors(rooms.size());
    IntStream.range(0, rooms.size())
        .forEach(room -> eyes.set(room, Sensors.Part.POSITION, rooms.get(room).eye()));
    int rows = budget.reflectionRows();
    int width = 2 * rows;
    List<Panorama> panoramas = tracer.panoramas(eyes, rows, budget.reflectionPaths(), progress);
    int[] pixels = new int[rooms.size() * width * rows * 3 / 2];
    IntStream.range(0, rooms.size())
        .parallel()
        .forEach(room -> {
          List<Blob> levels =
              PrefilteredEnvironment.of(panoramas.get(room)).specularMips().levels();
          for (int level = 0; level < levels.size(); level++) {
            ShortBuffer halves = levels.get(level).buffer().asShortBuffer();
            int levelWidth = width >> level;
            int corner =
                room * width * rows * 3 / 2
                    + (level == 0 ? 0 : rows * width + width - 2 * levelWidth);
            for (int i = 0; i < levelWidth * levelWidth / 2; i++) {
              pixels[corner + i / levelWidth * width + i % levelWidth] =
                  LightEncoding.rgbe(
                      Float.float16ToFloat(halves.get(4 * i)) / exposure,
                      Float.float16ToFloat(halves.get(4 * i + 1)) / exposure,
                      Float.float16ToFloat(halves.get(4 * i + 2)) / exposure);
            }
          }
        });
    return LightEncoding.png(pixels, width);
  }
}
