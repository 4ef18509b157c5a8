// The attachments of a finished render pass. The build compiles their readers with and without MULTISAMPLED.
#ifdef MULTISAMPLED
#define ATTACHMENT texture2DMS
const int SAMPLES = 4;
#else
#define ATTACHMENT texture2D
const int SAMPLES = 1;
#endif

layout(set = 1, binding = 1) uniform ATTACHMENT colourAttachment;
layout(set = 1, binding = 4) uniform ATTACHMENT depthAttachment;
