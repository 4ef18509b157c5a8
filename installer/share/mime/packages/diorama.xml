<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-diorama">
    <comment>Diorama project</comment>
    <icon name="diorama"/>
    <glob pattern="*.diorama"/>
  </mime-type>
  <!-- Older desktops do not know these two. -->
  <mime-type type="model/gltf-binary">
    <comment>glTF model</comment>
    <glob pattern="*.glb"/>
  </mime-type>
  <mime-type type="model/gltf+json">
    <comment>glTF model</comment>
    <glob pattern="*.gltf"/>
  </mime-type>
</mime-info>
