/**
 * The lists of all features and all tools. Each feature has a package of its own below this one.
 */
package dev.diorama.editor.feature;
