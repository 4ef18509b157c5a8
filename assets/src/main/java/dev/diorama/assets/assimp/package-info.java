/**
 * FBX, OBJ, Collada, PLY and STL in. A child process turns Assimp's scene into glTF, and the parent
 * finds and binds the textures.
 */
package dev.diorama.assets.assimp;
