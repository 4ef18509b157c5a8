/** Prefabs: library models that the user has made of nodes, and that their placements follow. */
package dev.diorama.editor.feature.prefab;
