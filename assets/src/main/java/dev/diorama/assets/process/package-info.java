/**
 * Process isolation: decoders that damaged data can crash or hang run in child processes, within
 * limits of time and memory.
 */
package dev.diorama.assets.process;
