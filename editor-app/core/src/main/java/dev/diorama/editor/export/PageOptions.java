package dev.diorama.editor.export;

import dev.diorama.editor.value.Doc;

/** How a visitor meets an exported page. */
public record PageOptions(
    @Doc("If empty, the name of the page's file or folder.") String title,
    @Doc("The name of the camera that it opens at. If empty, the scene's first.") String camera,
    @Doc(
            value = "How one moves. With auto, one walks from a camera that stands on a floor.",
            otherwise = "\"auto\"")
        Navigation navigation) {
  public static final PageOptions USUAL = new PageOptions("", "", Navigation.AUTO);

  /** How a visitor moves. */
  public enum Navigation {
    AUTO,
    ORBIT,
    WALK
  }
}
