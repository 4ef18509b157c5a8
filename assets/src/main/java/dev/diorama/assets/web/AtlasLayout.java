package dev.diorama.assets.web;

import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.UvTransform;
import java.util.ArrayList;
import java.util.List;

/** Shelf packing of one atlas: pictures in rows, each in a gutter of its own edge's colours. */
final class AtlasLayout {
  /**
   * Every device supports this size. A larger atlas would merge more pictures into one mesh, which
   * culls worse, and as KTX2 would give more of them one ETC1S codebook.
   */
  static final int SIDE = 2048;

  /** With slots on a grid of twice this, no picture reaches another in the first five mipmaps. */
  private static final int GUTTER = 8;

  private static final int GRID = 2 * GUTTER;

  /** Where an image lies, without its gutter. */
  record AtlasRect(int x, int y, Size size) {}

  private final List<AtlasRect> rects = new ArrayList<>();
  private int x;
  private int y;
  private int width;
  private int height;

  /** The longest side of a picture of which so many fit in a row. */
  static int pictureSide(int perRow) {
    return SIDE / perRow / GRID * GRID - 2 * GUTTER;
  }

  private static int slot(int side) {
    return Math.ceilDiv(side + 2 * GUTTER, GRID) * GRID;
  }

  /** Returns whether there was room. */
  boolean add(Size size) {
    boolean newRow = x + slot(size.width()) > SIDE;
    int left = newRow ? 0 : x;
    int top = newRow ? height : y;
    if (top + slot(size.height()) > SIDE) {
      return false;
    }
    rects.add(new AtlasRect(left + GUTTER, top + GUTTER, size));
    x = left + slot(size.width());
    y = top;
    width = Math.max(width, x);
    height = Math.max(height, top + slot(size.height()));
    return true;
  }

  List<AtlasRect> rects() {
    return rects;
  }

  /** No more than its pictures need. */
  Size size() {
    return new Size(width, height);
  }

  /** Changes a picture's UV transform, which must have no rotation, to point at its rectangle. */
  UvTransform remap(AtlasRect rect, UvTransform own) {
    float across = rect.size().width() / (float) width;
    float down = rect.size().height() / (float) height;
    return new UvTransform(
        own.offsetU() * across + rect.x() / (float) width,
        own.offsetV() * down + rect.y() / (float) height,
        0,
        own.scaleU() * across,
        own.scaleV() * down);
  }

  /** Opaque black, so that an atlas of opaque pictures needs no alpha. */
  Pixels blank() {
    byte[] rgba = new byte[4 * width * height];
    for (int alpha = 3; alpha < rgba.length; alpha += 4) {
      rgba[alpha] = -1;
    }
    return new Pixels(width, height, rgba);
  }

  /** Fills a rectangle's whole slot from a picture of the rectangle's size. */
  void paint(AtlasRect rect, Pixels picture, Pixels atlas) {
    int across = picture.width();
    for (int row = -GUTTER; row < slot(picture.height()) - GUTTER; row++) {
      int from = 4 * across * Math.clamp(row, 0, picture.height() - 1);
      int to = 4 * ((rect.y() + row) * width + rect.x());
      for (int column = -GUTTER; column < slot(across) - GUTTER; column++) {
        int source = from + 4 * Math.clamp(column, 0, across - 1);
        System.arraycopy(picture.rgba(), source, atlas.rgba(), to + 4 * column, 4);
      }
    }
  }
}
