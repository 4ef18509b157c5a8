/** Writes Wavefront OBJ, with every instance baked into the world, and its material library. */
package dev.diorama.assets.obj;
