#version 330 core
in vec2 uv;
in vec3 lit;
uniform sampler2D image;
out vec4 pixel;

void main() {
#ifdef TEXTURED
  pixel = vec4(lit * texture(image, uv).rgb, 1);
#else
  pixel = vec4(lit, 1);
#endif
}
