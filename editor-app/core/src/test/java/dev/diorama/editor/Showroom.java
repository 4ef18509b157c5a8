package dev.diorama.editor;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Files for tests of light and materials. */
public final class Showroom {
  private Showroom() {}

  /**
   * A white wall, with a red variant, and two nodes, "left" and "right", that share a dark light.
   */
  public static Path wall(Path folder) {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, -9, -9, 0, 9, -9, 0, 0, 9, 0);
    return sketch.write(
        folder.resolve("wall.gltf"),
        """
        'extensionsUsed':['KHR_lights_punctual','KHR_materials_variants'],
        'extensionsRequired':['KHR_lights_punctual','KHR_materials_variants'],
        'extensions':{'KHR_materials_variants':{'variants':[{'name':'red'}]},
          'KHR_lights_punctual':{'lights':[{'name':'bulb','type':'point','intensity':0}]}},
        'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}},
          {'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[1,0,0,1]}}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':%d},'material':0,
          'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],
        'scene':0,'scenes':[{'nodes':[0,1,2]}],
        'nodes':[{'mesh':0},
          {'name':'left','translation':[0,0,1],'extensions':{'KHR_lights_punctual':{'light':0}}},
          {'name':'right','translation':[4,0,1],'extensions':{'KHR_lights_punctual':{'light':0}}}]
        """
            .formatted(corners));
  }

  /** A panorama that is a half of white all over. */
  public static Path overcast(Path folder) {
    String file = "#?RADIANCE\n\n-Y 8 +X 16\n" + String.valueOf((char) 128).repeat(4 * 8 * 16);
    return TestModels.write(
        folder.resolve("overcast.hdr"), Blob.of(file.getBytes(StandardCharsets.ISO_8859_1)));
  }
}
