#version 330 core
layout(location = 0) in vec2 position;  // Pixels, y down.
layout(location = 1) in vec2 local_in;
layout(location = 2) in vec4 form_in;
layout(location = 3) in vec4 color_in;

uniform vec4 view;  // The corner and the size of what the framebuffer shows.

out vec2 local;
flat out vec4 form;
flat out vec4 color;

void main() {
  local = local_in;
  form = form_in;
  color = vec4(color_in.rgb * color_in.a, color_in.a);
  gl_Position = vec4(((position - view.xy) / view.zw * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
