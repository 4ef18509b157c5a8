/**
 * What the device knows of a scene: the texture table, geometry, meshes and instances. Each is
 * changed in place, by the rows that differ.
 */
package dev.diorama.render.scene;
