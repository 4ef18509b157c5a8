package dev.diorama.render.pass;

import dev.diorama.render.vk.ShaderStruct;

/** The addresses of the picture before tone mapping. See hdr.glsl. */
record HdrPicture(long pixels, long samples) implements ShaderStruct {}
