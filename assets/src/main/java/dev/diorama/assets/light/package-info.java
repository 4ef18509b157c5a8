/** What lights a scene: glTF's punctual lights, panoramas, and the built-in sky. */
package dev.diorama.assets.light;
