#version 330 core
in vec2 uv;
in vec3 lit;
in vec3 tint_squared;
uniform sampler2D image;
out vec4 pixel;

void main() {
  vec3 tinted = lit * sqrt(max(tint_squared, 0.0));
#ifdef TEXTURED
  pixel = vec4(tinted * texture(image, uv).rgb, 1);
#else
  pixel = vec4(tinted, 1);
#endif
}
