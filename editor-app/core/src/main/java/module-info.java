import org.jspecify.annotations.NullMarked;

/** The editor without a window or a GPU: the document, its commands, tools, files and exports. */
@NullMarked
module dev.diorama.editor.core {
  requires transitive dev.diorama.assets;
  requires dev.dirs;

  exports dev.diorama.editor.document;
  exports dev.diorama.editor.edit;
  exports dev.diorama.editor.export;
  exports dev.diorama.editor.gameplay;
  exports dev.diorama.editor.motion;
  exports dev.diorama.editor.project;
  exports dev.diorama.editor.scatter;
  exports dev.diorama.editor.source;
  exports dev.diorama.editor.spatial;
  exports dev.diorama.editor.tool;
  exports dev.diorama.editor.trouble;
}
