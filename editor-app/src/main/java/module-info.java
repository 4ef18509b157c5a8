import org.jspecify.annotations.NullMarked;

/** The editor and the command line. */
@NullMarked
module dev.diorama.editor {
  requires dev.diorama.assets;
  requires dev.diorama.render;
  requires dev.dirs;
  requires info.picocli;

  opens dev.diorama.editor.cli to
      info.picocli;
}
