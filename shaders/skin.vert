#version 330 core
layout(location = 0) in vec3 position;  // Pixels, y down, z toward the viewer.
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv_in;
layout(location = 3) in vec3 tint;

uniform vec3 low;  // The box that the layer holds.
uniform vec3 size;
uniform vec3 color;

out vec2 uv;
out vec3 lit;
out vec3 tint_squared;  // Nearly linear light, in which glTF blends the colours of vertices.

void main() {
  vec3 facing = normalize(normal);
  float key = max(dot(facing, normalize(vec3(-0.45, -0.65, 0.6))), 0.0);
  float fill = abs(facing.z);
  lit = color * (0.36 + 0.5 * key + 0.2 * fill);
  tint_squared = tint * tint;
  uv = uv_in;
  gl_Position = vec4(((position - low) / size * 2.0 - 1.0) * vec3(1, 1, -1), 1);
}
