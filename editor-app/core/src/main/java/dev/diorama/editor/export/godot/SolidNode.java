package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.JsonObject;

/**
 * A node that has a collision shape.
 *
 * @param animatedNode the nearest animated node at or above it, or -1
 * @param properties those of the nearest node at or above it that has any
 */
record SolidNode(
    int node, CollisionMeshes.Request shape, int animatedNode, JsonObject properties) {}
