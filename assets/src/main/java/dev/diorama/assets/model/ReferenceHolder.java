package dev.diorama.assets.model;

/** The glTF objects that hold indices, but are of no {@link Kind}. */
enum ReferenceHolder {
  SCENE,
  ROOT
}
