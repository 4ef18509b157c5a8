/** What every format needs: bytes, refusals, progress, and safe reading and writing of files. */
package dev.diorama.assets;
