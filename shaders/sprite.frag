// With BLOTS it draws the shapes that come from a texture, and otherwise those that are worked out.
// Lines are in both, as they lie among the smoke.

uniform sampler2D blots;  // four forms of: a puff's cover, its shading, a scorch and ruts

in vec2 at;  // from -1 to 1 across the quad
flat in vec4 paint;
flat in vec4 style;  // as in Ink: the shape, its parameter, its pattern and its alarm

out vec4 colour;  // premultiplied

// In the order of Shape in runtime/render/sprites.hpp.
const int flat_fill = 0, stroke = 1, ring = 2, blot = 3, glow = 4, puff = 5, fire = 6, scorch = 7, ruts = 8;
const int disc = 9, square = 10, diamond = 11, shield = 12, dart = 13, wedge = 14;
const int star = 15, gable = 16, hexagon = 17;

float within(float distance, float pixel) { return clamp(distance / pixel, 0.0, 1.0); }

// A unit's symbol: outlined, white if selected, and darkened by as much as it is hurt.
vec4 symbol(int shape, float pixel) {
  vec2 side = abs(at);
  float reach = shape == disc      ? length(at)
                : shape == square  ? max(side.x, side.y)
                : shape == diamond ? side.x + side.y
                : shape == shield  ? max(max(side.x * 1.2, at.y * 1.1), side.x * 0.9 - at.y)
                : shape == dart    ? max(side.x * 1.7 + at.y, -at.y * 1.6 - side.x * 0.9)
                : shape == wedge   ? max(side.x * 1.75 + at.y, -at.y * 1.3)
                : shape == star    ? min(max(side.x, side.y) * 1.36, side.x + side.y)
                : shape == gable   ? max(max(side.x, -at.y), side.x * 0.75 + at.y)
                : shape == hexagon ? max(side.y * 1.15, side.x + side.y * 0.577)
                                   : max(length(at + vec2(0.0, 0.25)) / 1.05, -at.y * 1.7);
  float health = mod(style.y, 128.0) / 127.0;
  vec3 fill = paint.rgb * (at.y * 0.4 + 0.4 > health ? 0.42 : 1.0);
  int pattern = int(style.z) - 1;
  if (pattern > 0) {
    float mark = min(min((pattern & 1) != 0 ? side.y : 9.0, (pattern & 2) != 0 ? side.x : 9.0),
                     min((pattern & 4) != 0 ? abs(at.x - at.y) * 0.7 : 9.0, (pattern & 8) != 0 ? abs(at.x + at.y) * 0.7 : 9.0));
    fill = mix(fill, vec3(1.0), within(0.2 - mark, pixel));
  }
  vec3 edge = style.y >= 128.0 ? vec3(1.0) : style.w > 0.0 ? vec3(1.0, 0.62, 0.15) : paint.rgb * 0.16;
  float inside = within(1.0 - reach, pixel) * paint.a;
  return vec4(mix(edge, fill, within(1.0 - reach - pixel * 1.3, pixel)), 1.0) * inside;
}

// A team's pattern is whole or has 4, 8 or 16 gaps; it may be doubled, and it may be thick.
float ring_cover(float radius) {
  int pattern = max(int(style.z) - 1, 0);
  float edge = fwidth(radius), depth = (1.0 - radius) / edge;
  float band = clamp(((pattern & 8) != 0 ? 5.5 : 2.8) - depth, 0.0, 1.0);
  if ((pattern & 4) != 0) band = max(band, clamp(1.4 - abs(depth - 7.0), 0.0, 1.0));
  vec2 way = at / max(radius, 1e-3);
  float four = 2.0 * way.x * way.y;
  four = 1.0 - 2.0 * four * four;
  float eight = 2.0 * four * four - 1.0, sixteen = 2.0 * eight * eight - 1.0;
  float wave = (pattern & 3) == 0 ? 1.0 : (pattern & 3) == 1 ? four : (pattern & 3) == 2 ? eight : sixteen;
  return clamp(depth, 0.0, 1.0) * (0.14 + 0.86 * band * step(-0.3, wave));
}

void main() {
  int shape = int(style.x);
  float radius = length(at);
  float cover = 1.0, hides = 1.0;
  vec3 shade = paint.rgb;

  if (shape == stroke) {
    // A tracer is bright at its head, and narrows to nothing behind.
    float girth = style.y > 0.0 ? 0.55 + 0.45 * at.x : 1.0;
    cover = within(girth - abs(at.y), length(vec2(dFdx(at.y), dFdy(at.y)))) * girth;
    if (style.y > 0.0) shade *= 1.0 + 0.6 * girth;
  } else if (shape == blot || shape == glow) {
    cover = max(1.0 - radius * radius, 0.0);
    cover *= cover;
    // A glow adds more light than it hides.
    if (shape == glow) {
      hides = 0.3;
      shade *= 1.0 + 0.7 * cover;
    }
  }
#ifdef BLOTS
  int form = int(style.y);
  vec4 texel = texture(blots, (at * 0.49 + 0.5 + vec2(form & 1, form >> 1 & 1)) * 0.5);
  if (shape == puff) {
    // It thins from its edges inwards as it fades.
    cover = smoothstep(0.0, 1.0, texel.r * (0.8 + 1.9 * paint.a * paint.a));
    shade *= mix(vec3(0.6, 0.65, 0.76), vec3(1.2, 1.15, 1.06), texel.g);
  } else if (shape == fire) {
    // Its red channel is its heat. It cools from its edges and its top, through flame to soot.
    float heat = paint.r * (0.45 + 0.95 * texel.r) + 0.3 * (0.55 - texel.g) * min(paint.r * 4.0, 1.0);
    shade = mix(vec3(0.17, 0.155, 0.15) * (0.6 + 1.5 * texel.g), vec3(0.82, 0.25, 0.06), smoothstep(0.22, 0.5, heat));
    shade = mix(shade, vec3(1.35, 0.62, 0.12), smoothstep(0.45, 0.72, heat));
    shade = mix(shade, vec3(1.7, 1.3, 0.6), smoothstep(0.75, 1.2, heat));
    cover = smoothstep(0.0, 1.0, texel.r * (0.8 + 2.4 * paint.a * paint.a));
  } else if (shape >= scorch) {
    cover = shape == scorch ? texel.b : texel.a;
  }
#else
  if (shape >= disc) {
    colour = symbol(shape, 0.5 * (fwidth(at.x) + fwidth(at.y)));
    return;
  }
  if (shape == ring) cover = ring_cover(radius);
#endif
  cover *= paint.a;
  colour = vec4(shade * cover, hides * cover);
}
