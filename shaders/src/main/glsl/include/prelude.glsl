// The compiler puts this before every shader.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

// Whether the driver is Mesa's software one, for which some shaders have their own tuning. Every pipeline sets this.
layout(constant_id = 100) const bool LAVAPIPE = false;

// Fields follow each other with no padding, as in the Java record of the same name.
layout(scalar) buffer;
layout(scalar) uniform;

// Declares a pointer to an array, whose elements are `pointer.at[i]`. Nothing checks its bounds.
//
// The rule for loops: one that reads the same address in all lanes must be a do-while, with no `continue`.
// Lavapipe runs the body of any other loop once more after its last lane has left, and does not mask such a
// read, which then lands past the array's end.
#define ARRAY(Name, Element) layout(buffer_reference, buffer_reference_align = 4) buffer Name { Element at[]; }

#define IS_NULL(pointer) (uvec2(pointer) == uvec2(0))

ARRAY(Uints, uint);
ARRAY(Floats, float);
layout(buffer_reference, buffer_reference_align = 8) buffer Pairs { uvec2 at[]; };

// The nearest integer, for values within four million of zero. A cast would make lavapipe convert lane by lane.
#define ROUND_TO_INT(Int, Float) Int roundToInt(Float x) { \
  precise Float biased = x + 12582912.0; \
  return floatBitsToInt(biased) - 0x4b400000; \
}
ROUND_TO_INT(int, float)
ROUND_TO_INT(ivec2, vec2)
ROUND_TO_INT(ivec3, vec3)
ROUND_TO_INT(ivec4, vec4)
