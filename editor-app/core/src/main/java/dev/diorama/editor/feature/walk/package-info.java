/** Walking through a scene at eye height, with gravity, stairs and walls. */
@NullMarked
package dev.diorama.editor.feature.walk;

import org.jspecify.annotations.NullMarked;
