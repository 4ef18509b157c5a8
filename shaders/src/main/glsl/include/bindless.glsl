// The bindless arrays, which `BindlessTextures` fills.
layout(set = 0, binding = 0) uniform sampler samplers[];
layout(set = 0, binding = 1) uniform texture2D textures[];

#define BINDLESS(textureSlot, samplerSlot) \
    nonuniformEXT(sampler2D(textures[nonuniformEXT(textureSlot)], samplers[nonuniformEXT(samplerSlot)]))
