package dev.diorama.editor.feature.animation;

import dev.diorama.assets.Sketch;
import java.nio.file.Path;

/** Small animated files. Each has a white square from (0, 0) to (1, 1) that faces +Z. */
public final class Puppets {
  private Puppets() {}

  private static String square(Sketch sketch, String attributes) {
    return "'indices':%d,'attributes':{'POSITION':%d%s}"
        .formatted(
            sketch.indices(0, 1, 2, 0, 2, 3),
            sketch.floats(3, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
            attributes);
  }

  private static String clip(String name, String path, int times, int values, String curve) {
    return ("{'name':'%s','channels':[{'sampler':0,'target':{'node':2,'path':'%s'}}],"
            + "'samplers':[{'input':%d,'output':%d,'interpolation':'%s'}]}")
        .formatted(name, path, times, values, curve);
  }

  /**
   * The foot of the square follows "hip" and its top, through a second joint set, this joint: 1 is
   * "neck", which rests 1 up. In two seconds "stretch" lifts it to 5, and "shrink" drops it to 0.
   */
  public static Path skinned(Path file, int top) {
    Sketch sketch = new Sketch();
    String sets =
        ",'JOINTS_0':%d,'WEIGHTS_0':%d,'JOINTS_1':%d,'WEIGHTS_1':%d"
            .formatted(
                sketch.floats(4, 0, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
                sketch.floats(4, 1, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
                sketch.floats(4, 0, 0, 0, 0, 0, 0, 0, 0, 0, top, 0, 0, 0, 0, 0, top),
                sketch.floats(4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1));
    int times = sketch.floats(1, 0, 2);
    return sketch.write(
        file,
        """
        'meshes':[{'primitives':[{%s}]}],'skins':[{'joints':[1,2]}],'scenes':[{'nodes':[0,1]}],
        'nodes':[{'name':'body','mesh':0,'skin':0,'translation':[500,0,0]},
          {'name':'hip','children':[2]},{'name':'neck','translation':[0,1,0]}],
        'animations':[%s,%s]
        """
            .formatted(
                square(sketch, sets),
                clip("stretch", "translation", times, sketch.floats(3, 0, 1, 0, 0, 5, 0), "LINEAR"),
                clip(
                    "shrink", "translation", times, sketch.floats(3, 0, 1, 0, 0, 0, 0), "LINEAR")));
  }

  /** One target moves the square 4 along X and rests at a half. The clip has keys at 1 and 3. */
  public static Path morphed(Path file, String path, String curve, double... values) {
    Sketch sketch = new Sketch();
    return sketch.write(
        file,
        """
        'meshes':[{'weights':[0.5],'primitives':[{%s,'targets':[{'POSITION':%d}]}]}],
        'scenes':[{'nodes':[2]}],'nodes':[{},{},{'mesh':0}],'animations':[%s]
        """
            .formatted(
                square(sketch, ""),
                sketch.floats(3, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0),
                clip("go", path, sketch.floats(1, 1, 3), sketch.floats(1, values), curve)));
  }
}
