package dev.diorama.editor.ui.view;

import dev.diorama.editor.viewport.RenderedFrame;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Shows the renderer's pictures without copying them. */
final class FrameDisplay {
  private record Wrapped(PixelBuffer<ByteBuffer> buffer, WritableImage image) {}

  private final ImageView view = new ImageView();
  private final IdentityHashMap<ByteBuffer, Wrapped> wrapped = new IdentityHashMap<>();

  FrameDisplay() {
    view.setManaged(false);
    view.setMouseTransparent(true);
  }

  ImageView node() {
    return view;
  }

  void show(RenderedFrame picture) {
    Image last = view.getImage();
    if (last != null
        && (last.getWidth() != picture.width() || last.getHeight() != picture.height())) {
      wrapped.clear();
    }
    Wrapped frame = wrapped.computeIfAbsent(picture.pixels(), _ -> wrap(picture));
    frame.buffer().updateBuffer(_ -> null);
    view.setImage(frame.image());
  }

  private static Wrapped wrap(RenderedFrame picture) {
    var buffer =
        new PixelBuffer<>(
            picture.width(),
            picture.height(),
            picture.pixels(),
            PixelFormat.getByteBgraPreInstance());
    return new Wrapped(buffer, new WritableImage(buffer));
  }

  /** Until a picture of the new size comes, the last one keeps its shape and the panel's centre. */
  void fit(double width, double height) {
    Image image = view.getImage();
    if (image != null) {
      double shownWidth = height * image.getWidth() / image.getHeight();
      // Both of its sides were rounded to whole pixels.
      double rounding = Math.max((width + height) / image.getHeight() / 2, 1);
      shownWidth = Math.abs(shownWidth - width) < rounding ? width : shownWidth;
      view.setFitWidth(shownWidth);
      view.setFitHeight(height);
      view.relocate((width - shownWidth) / 2, 0);
    }
  }
}
