/**
 * OpenEXR: its floats as a texture's pixels or as heights. Its data is decoded only in a child
 * process.
 */
package dev.diorama.assets.exr;
