/** The export for Godot 4: passes that rewrite a flat model into glTF that it imports correctly. */
package dev.diorama.editor.export.godot;
