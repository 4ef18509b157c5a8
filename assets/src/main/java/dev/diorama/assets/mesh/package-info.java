/** Vertex data: as a file packs it (accessors), and decoded for drawing and picking (geometry). */
package dev.diorama.assets.mesh;
