/**
 * Immutable columns, cut into chunks. An edit copies only the chunks that it touches, so two
 * versions of a column are compared chunk by chunk, by identity.
 */
package dev.diorama.assets.column;
