/**
 * The window: its frame, menus and commands, with a package for each panel below this one. Nothing
 * outside these packages sees JavaFX, and all in them runs on the JavaFX thread unless it says not.
 */
package dev.diorama.editor.ui;
