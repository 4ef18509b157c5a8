/**
 * Where source files lie: on disk, or in a zip that is read as a folder; and what a file is, by its
 * first bytes.
 */
package dev.diorama.assets.volume;
