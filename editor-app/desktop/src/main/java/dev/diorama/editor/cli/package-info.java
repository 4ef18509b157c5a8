/** The command line. Only {@code render}, {@code doctor} and the window load Vulkan. */
package dev.diorama.editor.cli;
