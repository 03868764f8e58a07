#version 330 core
// Shades a capsule, ring or dashed line by the distance to its edge.
in vec2 local;      // Pixels along and across the shape.
flat in vec4 form;  // Half length, radius, half a ring's width or 0, dash length or 0.
flat in vec4 color;
out vec4 pixel;

void main() {
  float outside = length(vec2(max(abs(local.x) - form.x, 0.0), local.y)) - form.y;
  if (form.z > 0.0) outside = abs(outside) - form.z;
  float coverage = clamp(0.5 - outside, 0.0, 1.0);
  if (form.w > 0.0) {
    float from_dash = abs(mod(local.x + 0.5 * form.w, 2.0 * form.w) - form.w) - 0.5 * form.w;
    coverage *= clamp(0.5 - from_dash, 0.0, 1.0);
  }
  pixel = color * coverage;
}
