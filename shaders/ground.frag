// Light, shadow and the blend of surfaces are baked, so this adds only what is fine or moves.
// Its switches are DETAIL, WATER, LAVA, OVERLAY, LINES, FOG, SHADOWED and CEL.

uniform sampler2D baked;   // lit colour; alpha passes one half at the shore, and is zero on lava
uniform sampler2D grain;   // how much of each channel of `detail` shows
uniform sampler2D detail;  // blades, grit, cracks and furrows
uniform sampler2D fog;
uniform sampler2D overlay;
uniform float detail_strength;
uniform float seconds;
uniform vec2 fog_scale;
uniform vec2 grid_cells;  // zero draws no grid
uniform vec2 contours;    // lines a metre, or zero; then the tile's base in lines

in vec4 uvs;
in float haze;
in vec3 on_map;
#ifdef SHADOWED
in vec3 from_eye;
#endif

out vec4 colour;

// Lines at whole numbers, which fade out before they crowd together.
float lines(float value) {
  float step = max(fwidth(value), 1e-6);
  float away = abs(fract(value - 0.5) - 0.5) / step;
  return clamp(1.0 - away, 0.0, 1.0) * (1.0 - smoothstep(0.08, 0.3, step)) * float(step > 2e-6);
}

vec3 with_lines(vec3 ground, float inside) {
  vec2 cell = on_map.xz * grid_cells;
  float line = max(0.6 * max(lines(cell.x), lines(cell.y)), max(lines(cell.x / 8.0), lines(cell.y / 8.0)));
  ground *= 1.0 - 0.36 * line * inside;
  float level = on_map.y * contours.x + contours.y;
  return mix(ground, vec3(0.24, 0.13, 0.05), max(0.45 * lines(level), 0.8 * lines(level / 5.0)) * inside);
}

vec3 with_water(vec3 ground, float shore) {
  float wet = smoothstep(0.49, 0.53, shore);
#ifdef DETAIL
  vec4 ripple = texture(detail, uvs.zw * vec2(1.0, 2.0) + seconds * vec2(0.004, 0.009)) - 0.5;
  ground += wet * detail_strength * -0.11 * ripple.b * vec3(0.8, 0.95, 1.0);
  shore += 0.3 * ripple.g;
#ifdef SHADOWED
  // A second set of waves crosses the first; the sun glints where both tilt, and the sky shows far off.
  vec4 cross_ripple = texture(detail, uvs.wz * vec2(3.0, 2.0) - seconds * vec2(0.011, 0.006)) - 0.5;
  ground += wet * detail_strength * (0.16 * smoothstep(0.1, 0.5, -ripple.b) * smoothstep(0.0, 0.3, cross_ripple.g) - 0.05 * cross_ripple.b);
  ground = mix(ground, haze_colour, wet * 0.6 * pow(1.0 - abs(normalize(from_eye).y), 4.0));
#endif
#endif
  // A band of foam runs up to the shore and back.
  float swell = abs(fract(seconds * 0.22 + uvs.z * 2.0 + uvs.w) - 0.5);
  float foam = 1.0 - smoothstep(0.52, 0.66 + 0.25 * swell, shore);
  return mix(ground, vec3(0.92, 0.96, 0.95), wet * foam * (0.3 + 0.25 * detail_strength));
}

// The crust heaves, and heat wells up through it.
vec3 with_lava(vec3 ground, float heat) {
  vec4 flow = texture(detail, uvs.zw * 2.0 + seconds * vec2(0.006, 0.011)) - 0.5;
  vec2 heave = sin(uvs.wz * 50.265 + seconds * 0.9) * 0.004;
  vec3 lava = texture(baked, uvs.xy + heave * heat).rgb;
  float swell = sin(dot(uvs.zw, vec2(25.133, 18.85)) + seconds * 1.3);
  return mix(ground, lava * (1.2 + vec3(0.5, 0.9, 0.4) * (flow.b + 0.25 * swell)), heat);
}

void main() {
  vec4 base = texture(baked, uvs.xy);
  vec3 ground = base.rgb;
  float inside = float(on_map.xz == clamp(on_map.xz, 0.0, 1.0));
#ifdef CEL
  // Flat washes of colour instead of gradients.
  float tone = dot(ground, vec3(0.3, 0.5, 0.2)) * 11.0 + 0.01;
  ground *= mix(1.0, (floor(tone) + smoothstep(0.44, 0.56, fract(tone))) / tone, 0.8);
#elif defined(DETAIL)
  vec4 pattern = texture(detail, uvs.zw) - 0.5;
#ifdef SHADOWED
  // From close by, blades and grit repeat more finely.
  float close = 1.0 - smoothstep(15.0, 90.0, length(from_eye));
  pattern.rg = pattern.rg * (1.0 - 0.35 * close) + (texture(detail, uvs.zw * 5.0).rg - 0.5) * close;
#endif
  float relief = detail_strength * dot(pattern, texture(grain, uvs.xy));
  ground *= 1.0 + relief * vec3(1.25, 1.0, 0.9);
#endif
#ifdef WATER
  ground = with_water(ground, base.a);
#endif
  ground *= daylight_tint;
#ifdef LAVA
  ground = with_lava(ground, clamp(1.0 - base.a * 4.2, 0.0, 1.0));
#endif
#ifdef SHADOWED
  float sun = sun_at((to_shadow_map * vec4(from_eye, 1.0)).xyz);
  vec3 daylight = skylight + sunlight * to_sun.y;
  ground *= sqrt(mix(skylight / daylight, vec3(1.0), 0.04 + 0.96 * sun) + min(lamplight(from_eye, vec3(0.0, 1.0, 0.0)), 1.2));
#endif
#ifdef OVERLAY
  vec4 tint = texture(overlay, on_map.xz);
  ground = mix(ground, tint.rgb, tint.a * inside);
#endif
#ifdef LINES
  ground = with_lines(ground, inside);
#endif
#ifdef FOG
  ground = in_fog(ground, texture(fog, on_map.xz * fog_scale).r);
#endif
  colour = vec4(mix(ground, haze_colour, haze), 1.0);
}
