package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Paintings;
import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs with atlases and without. */
class TextureCacheTest {
  @TempDir Path folder;
  @TempDir Path cached;
  private final DiskCache cache = new DiskCache(() -> cached, 1 << 30);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anImageThatWasEncodedBeforeComesFromTheCache(boolean atlases) {
    WebOptimizer options = new WebOptimizer(true, 32, TextureCodec.KEEP, atlases);
    optimize(gallery(""), options);
    Blob planted = Images.encodePng(Paintings.of(99, 8, 8));
    List.of(cached.toFile().list()).forEach(name -> cache.keep(name, planted));
    assertThat(images(optimize(gallery(""), options))).containsOnly(planted);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noChangeIsMissed(boolean atlases) {
    Model plain = gallery("");
    Model repainted = withImage(plain, Images.encodePng(Paintings.of(77, 64, 64)));
    for (Model model : List.of(plain, repainted, gallery(",'alphaMode':'MASK'"))) {
      for (TextureCodec codec : TextureCodec.values()) {
        for (int side : new int[] {16, 32}) {
          WebOptimizer options = new WebOptimizer(true, side, codec, atlases);
          assertThat(images(optimize(model, options)))
              .isEqualTo(images(Web.optimize(model, options)));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBrokenPictureIsWarnedOfEveryTime(boolean atlases) {
    WebOptimizer options = new WebOptimizer(true, 32, TextureCodec.KEEP, atlases);
    Model whole = gallery("");
    Model broken = withImage(whole, whole.image(0).bytes().slice(0, 200));
    assertThat(optimize(broken, options).warnings())
        .anyMatch(warning -> warning.contains("image 0"))
        .isEqualTo(optimize(broken, options).warnings());
  }

  private Model gallery(String material) {
    return Web.gallery(folder, 8, _ -> material, _ -> "");
  }

  private static Model withImage(Model model, Blob first) {
    ModelEditor out = model.edit();
    out.set(Kind.IMAGE, 0, new Entry(model.table(Kind.IMAGE).get(0).json(), first));
    return out.build();
  }

  private OptimizedModel optimize(Model model, WebOptimizer options) {
    return options.apply(model, Web.all(model), _ -> false, cache, Progress.NONE);
  }

  private static List<Blob> images(OptimizedModel optimized) {
    Model model = optimized.model();
    return model.table(Kind.IMAGE).ids().mapToObj(id -> model.image(id).bytes()).toList();
  }
}
