/**
 * The GPU scene: bindless textures, geometry, meshes and instances. Each is changed in place, by
 * the rows that differ.
 */
package dev.diorama.render.scene;
