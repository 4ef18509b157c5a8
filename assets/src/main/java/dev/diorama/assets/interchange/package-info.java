/**
 * What the writers of interchange formats share: the visible scene, baked poses and images, and
 * losses.
 */
package dev.diorama.assets.interchange;
