/**
 * Terrain: tiles of heights and paint, the ground that roads and lakes make of them, and its
 * meshes.
 */
package dev.diorama.editor.feature.terrain;
