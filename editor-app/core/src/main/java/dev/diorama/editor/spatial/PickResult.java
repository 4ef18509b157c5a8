package dev.diorama.editor.spatial;

import org.joml.Vector3dc;

/**
 * The instance that a ray meets first, and where in the world.
 *
 * @param slot the material slot of the triangle
 * @param normal the triangle's, a unit long and on the ray's side
 * @param vertex the triangle's corner that is nearest to the point
 */
public record PickResult(int node, int slot, Vector3dc point, Vector3dc normal, Vector3dc vertex) {}
