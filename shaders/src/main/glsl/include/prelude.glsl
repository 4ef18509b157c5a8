// The compiler puts this before every shader.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require

// Fields follow each other with no padding, as in the Java record of the same name.
layout(scalar) buffer;
layout(scalar) uniform;

// Declares a pointer to an array, whose elements are `pointer.at[i]`.
#define ARRAY(Name, Element) layout(buffer_reference, buffer_reference_align = 4) buffer Name { Element at[]; }

ARRAY(Uints, uint);
ARRAY(Pairs, uvec2);
