/** What a surface looks like: typed readings of glTF's materials, textures and samplers. */
package dev.diorama.assets.material;
