package dev.diorama.editor.spatial;

import org.joml.Vector3fc;

/** The instance that a ray meets first, and where in the world. */
public record Hit(int node, Vector3fc point) {}
