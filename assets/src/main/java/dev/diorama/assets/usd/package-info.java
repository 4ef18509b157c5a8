/**
 * Writes USDZ packages: a text layer with instanced meshes and preview surfaces, and its images.
 */
package dev.diorama.assets.usd;
