/** JSON as immutable values that keep member order and each number's digits. */
package dev.diorama.assets.json;
