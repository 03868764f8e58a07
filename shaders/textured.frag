#version 330 core
// Glyphs and images, premultiplied.
in vec2 local;
flat in vec4 color;
uniform sampler2D image;
out vec4 pixel;

void main() { pixel = color * texture(image, local); }
