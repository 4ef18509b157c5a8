/** Reads and writes glTF 2.0. Nodes stream straight into and out of their columns. */
package dev.diorama.assets.gltf;
