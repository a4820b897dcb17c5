in vec2 at;  // from -1 to 1 across the quad
flat in vec4 paint;
flat in vec2 style;  // the Shape, and its parameter from 0 to 255

out vec4 colour;  // premultiplied

// In the order of Shape in runtime/render/sprites.hpp.
const int flat_fill = 0, stroke = 1, ring = 2, blot = 3, glow = 4, puff = 5;
const int disc = 6, square = 7, diamond = 8, shield = 9;

float within(float distance, float pixel) { return clamp(distance / pixel, 0.0, 1.0); }

// A unit's symbol: outlined, white if selected, and darkened by as much as it is hurt.
vec4 symbol(int shape, float pixel) {
  vec2 side = abs(at);
  float reach = shape == disc      ? length(at)
                : shape == square  ? max(side.x, side.y)
                : shape == diamond ? side.x + side.y
                : shape == shield  ? max(max(side.x * 1.3, -at.y), side.x * 0.9 + at.y)
                                   : max(side.x * 1.7 + at.y, -at.y * 1.25 - side.x * 0.3);
  bool selected = style.y >= 128.0;
  float health = mod(style.y, 128.0) / 127.0;
  vec3 fill = paint.rgb * (at.y * 0.4 + 0.4 > health ? 0.42 : 1.0);
  vec3 edge = selected ? vec3(1.0) : paint.rgb * 0.16;
  float inside = within(1.0 - reach, pixel) * paint.a;
  return vec4(mix(edge, fill, within(1.0 - reach - pixel * 1.2, pixel)), 1.0) * inside;
}

void main() {
  int shape = int(style.x);
  float parameter = style.y / 255.0;
  vec2 step = fwidth(at);
  float pixel = 0.5 * (step.x + step.y);
  float radius = length(at);
  float cover = 1.0;
  vec3 shade = paint.rgb;

  if (shape >= disc) {
    colour = symbol(shape, pixel);
    return;
  } else if (shape == stroke) {
    cover = within(1.0 - abs(at.y), length(vec2(dFdx(at.y), dFdy(at.y))));
  } else if (shape == ring) {
    float edge = fwidth(radius);
    cover = within(1.0 - radius, edge) * (0.14 + 0.86 * within(radius - 1.0 + 2.8 * edge, edge));
  } else if (shape == blot || shape == glow) {
    cover = max(1.0 - radius * radius, 0.0);
    cover *= cover;
  } else if (shape == puff) {
    vec2 wave = abs(fract(at * 0.9 + at.yx * vec2(0.45, -0.45) + parameter * vec2(7.0, 13.0)) - 0.5);
    float lumps = wave.x + wave.y;
    cover = 1.0 - smoothstep(0.55, 1.0, radius + 0.26 * lumps);
    shade *= 1.08 + 0.24 * (at.y - at.x * 0.6) - 0.2 * lumps;
  }
  cover *= paint.a;
  // A glow adds more light than it hides.
  colour = vec4(shade * cover, shape == glow ? 0.35 * cover : cover);
}
