/**
 * What moves: typed readings of a model's animations, skins, morph targets and particle emitters.
 * Each is checked as it is read, so that nothing here can lead a shader out of its buffers.
 */
package dev.diorama.assets.animation;
