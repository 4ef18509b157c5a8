package dev.diorama.assets.image;

/** A decoded image: rows from the top, four bytes a pixel, RGBA with straight alpha. */
@SuppressWarnings("ArrayRecordComponent")
public record Pixels(int width, int height, byte[] rgba) {
  public Images.Size size() {
    return new Images.Size(width, height);
  }

  public boolean isOpaque() {
    for (int alpha = 3; alpha < rgba.length; alpha += 4) {
      if (rgba[alpha] != -1) {
        return false;
      }
    }
    return true;
  }
}
