import org.jspecify.annotations.NullMarked;

/** The editor's window, and the command line. */
@NullMarked
module dev.diorama.editor {
  requires dev.diorama.editor.viewport;
  requires info.picocli;
  requires atlantafx.base;
  requires javafx.controls;
  requires org.controlsfx.controls;
  requires org.kordamp.ikonli.feather;
  requires org.kordamp.ikonli.javafx;
  requires org.kordamp.ikonli.material2;

  opens dev.diorama.editor.cli to
      info.picocli;
  opens dev.diorama.editor.ui to
      javafx.graphics;
}
