uniform mat4 screen_to_world;

out vec3 direction;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  direction = (screen_to_world * vec4(corner, 0.0, 1.0)).xyz;
  gl_Position = vec4(corner, 1.0, 1.0);
}
