/**
 * An open project with no window: its history, files, sources, exports and long jobs. The window
 * and the command line are both frontends of it.
 */
package dev.diorama.editor.workspace;
