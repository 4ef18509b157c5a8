/** The scene tree: names, parents, copies, and what is hidden, locked or left out of exports. */
package dev.diorama.editor.feature.hierarchy;
