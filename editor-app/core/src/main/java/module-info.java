import org.jspecify.annotations.NullMarked;

/** The editor without a window or a GPU: the document, its commands, tools, files and exports. */
@NullMarked
module dev.diorama.editor.core {
  requires transitive dev.diorama.assets;
  requires de.siegmar.fastcsv;
  requires jdk.httpserver;

  exports dev.diorama.editor.document;
  exports dev.diorama.editor.export;
  exports dev.diorama.editor.feature;
  exports dev.diorama.editor.feature.animation;
  exports dev.diorama.editor.feature.bake;
  exports dev.diorama.editor.feature.conflict;
  exports dev.diorama.editor.feature.curve;
  exports dev.diorama.editor.feature.decal;
  exports dev.diorama.editor.feature.gameplay;
  exports dev.diorama.editor.feature.hierarchy;
  exports dev.diorama.editor.feature.library;
  exports dev.diorama.editor.feature.lighting;
  exports dev.diorama.editor.feature.material;
  exports dev.diorama.editor.feature.prefab;
  exports dev.diorama.editor.feature.preset;
  exports dev.diorama.editor.feature.recipe;
  exports dev.diorama.editor.feature.road;
  exports dev.diorama.editor.feature.rooms;
  exports dev.diorama.editor.feature.scatter;
  exports dev.diorama.editor.feature.table;
  exports dev.diorama.editor.feature.terrain;
  exports dev.diorama.editor.feature.tiles;
  exports dev.diorama.editor.feature.transform;
  exports dev.diorama.editor.feature.walk;
  exports dev.diorama.editor.project;
  exports dev.diorama.editor.spatial;
  exports dev.diorama.editor.tool;
  exports dev.diorama.editor.diagnostics;
  exports dev.diorama.editor.value;
  exports dev.diorama.editor.workspace;
  exports dev.diorama.editor.workspace.script;
}
