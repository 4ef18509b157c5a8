package dev.diorama.assets.image;

/** A decoded image: rows from the top, four bytes a pixel, RGBA with straight alpha. */
@SuppressWarnings("ArrayRecordComponent")
public record Pixels(int width, int height, byte[] rgba) {}
