/** The tools' place in the window: their strip, their options bar and their menus. */
package dev.diorama.editor.ui.tools;
