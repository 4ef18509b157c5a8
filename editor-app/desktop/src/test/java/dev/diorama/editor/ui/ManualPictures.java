package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.xdotool;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import javafx.scene.image.Image;

/**
 * Writes the manual's pictures into the folder that -Dpictures names. Without it, none is taken.
 */
public final class ManualPictures {
  private static final String FOLDER = System.getProperty("pictures");
  private static final int JPEG_QUALITY = 85;

  private ManualPictures() {}

  static void screenshot(User user, String name) {
    if (FOLDER == null) {
      return;
    }
    user.picture();
    // Thumbnails follow the picture, and nothing tells when the last has come.
    xdotool("sleep", 3);
    Image screenshot = ask(() -> user.root().getScene().snapshot(null));
    int width = (int) screenshot.getWidth();
    int height = (int) screenshot.getHeight();
    ByteBuffer rgba = ByteBuffer.allocate(4 * width * height);
    for (int i = 0; i < width * height; i++) {
      rgba.putInt(Integer.rotateLeft(screenshot.getPixelReader().getArgb(i % width, i / width), 8));
    }
    save(new Pixels(width, height, rgba.array()), name);
  }

  /** Adds a picture that another program has made. */
  public static void copy(Path picture, String name) {
    save(Images.decode(Blob.read(picture)), name);
  }

  private static void save(Pixels pixels, String name) {
    TestModels.write(Path.of(FOLDER, name + ".jpg"), Images.encodeJpeg(pixels, JPEG_QUALITY));
  }
}
