/** Walking through a scene at eye height, with gravity, stairs and walls. */
package dev.diorama.editor.feature.walk;
