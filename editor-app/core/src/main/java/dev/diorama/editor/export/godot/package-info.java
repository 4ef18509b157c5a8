/**
 * The exports for Godot 4. {@code GodotConverter} rewrites a flattened model into glTF that Godot
 * imports correctly, and {@code GodotSceneExport} builds on it to write a {@code .tscn}.
 */
package dev.diorama.editor.export.godot;
