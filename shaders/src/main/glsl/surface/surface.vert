// Vertex pulling. The forward pass draws with indices. The other passes do not, so that a vertex knows its
// triangle on devices that have no primitive id.
#define IN_OUT out
#include "surface.glsl"
#include "vertex-attributes.glsl"
#include "view.glsl"

layout(push_constant) uniform SurfaceConstants {
  Pairs sorted;
};

void main() {
  itemAndTriangle = uvec2(sorted.at[gl_InstanceIndex].y, 0);
  Item item = view.items.at[itemAndTriangle.x];
  uint vertex = gl_VertexIndex;
  if (!FORWARD) {
    LodEntry lod = frame.scene.lods.at[item.lod];
    if (lod.triangles > 0) {
      itemAndTriangle.y = vertex / 3;
      // A mirrored triangle is wound the other way, so that it needs no draw of its own.
      if (item.primitiveAndMirror >= MIRRORED) vertex += 2 - 2 * (vertex % 3);
    }
    vertex = lod.firstVertex + frame.scene.indices.at[lod.firstIndex + vertex];
  }

  uint word = vertex * VERTEX_WORDS;
  mat3x4 rows = transpose(worldOf(item.node));
  position = vec4(positionAt(word), 1) * rows;
  gl_Position = view.toClip * vec4(position, 1);
  if (POINTS) gl_PointSize = 1.0;

  primitiveAndMirror = item.primitiveAndMirror;
  if (LIT) normal = worldNormal(rows, primitiveAndMirror, normalAt(word));
  if (TEXTURED) tangent = worldTangent(rows, primitiveAndMirror, tangentAt(word));
  if (FORWARD || MASKED) uv0 = uvAt(word, 0);
  if (FORWARD && LIT) lightmapUv = lightmapUvAt(word);
  if (ALL_ATTRIBUTES) {
    uv1 = uvAt(word, 1);
    vertexColour = colourAt(word);
  }
}
