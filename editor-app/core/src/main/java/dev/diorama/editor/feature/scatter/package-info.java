/** Scatters and galleries: the recipe, its layouts, and the tools that paint and drag them out. */
package dev.diorama.editor.feature.scatter;
