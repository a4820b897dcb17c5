layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 paint_in;
layout(location = 2) in vec4 style_in;

out vec2 at;
flat out vec4 paint;
flat out vec4 style;

void main() {
  at = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  paint = paint_in;
  style = style_in;
  gl_Position = clip;
}
