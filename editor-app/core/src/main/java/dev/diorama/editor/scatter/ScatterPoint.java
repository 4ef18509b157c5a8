package dev.diorama.editor.scatter;

import org.joml.Vector3dc;

/**
 * Where one instance stands, in the space of its scatter's root.
 *
 * @param key names the spot under any settings that still have it; never negative
 * @param heading the turn about Y that the layout gives it, in radians
 */
public record ScatterPoint(int key, Vector3dc position, Vector3dc normal, double heading) {}
