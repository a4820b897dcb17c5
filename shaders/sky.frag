in vec3 direction;

out vec4 colour;

void main() {
  float rise = max(normalize(direction).y + 0.06, 0.0);
  colour = vec4(mix(haze_colour, vec3(0.33, 0.54, 0.84), rise / (rise + 0.14)), 1.0);
}
