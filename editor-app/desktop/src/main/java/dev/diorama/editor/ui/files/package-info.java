/** The window's side of files: open, save, recover, import, export, and sources that change. */
package dev.diorama.editor.ui.files;
