/** Models made by code: the basic shapes, an image's plane, and the sample scene's kit. */
package dev.diorama.assets.builtin;
