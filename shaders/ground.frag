// Light, shadow and the blend of surfaces are baked, so this adds only what is fine or moves.

uniform sampler2D baked;    // lit colour; alpha passes one half at the shore
uniform sampler2D grain;    // how much of each channel of `detail` shows
uniform sampler2D detail;   // blades, grit, cracks and furrows
uniform float detail_strength;
uniform bool has_water;
uniform float seconds;

in vec4 uvs;
in float haze;

#ifdef MAPPED
uniform sampler2D fog;
uniform sampler2D overlay;
uniform bool has_fog;
uniform bool has_overlay;
uniform vec2 fog_scale;
uniform vec2 grid_cells;  // zero draws no grid
uniform vec2 contours;    // lines a metre, or zero; then the tile's base in lines

in vec3 on_map;

// Lines at whole numbers, which fade out before they crowd together.
float lines(float value) {
  float step = max(fwidth(value), 1e-6);
  float away = abs(fract(value - 0.5) - 0.5) / step;
  return clamp(1.0 - away, 0.0, 1.0) * smoothstep(0.3, 0.08, step) * float(step > 2e-6);
}

vec3 with_map_layers(vec3 ground) {
  float inside = float(on_map.xz == clamp(on_map.xz, 0.0, 1.0));
  if (has_overlay) {
    vec4 tint = texture(overlay, on_map.xz);
    ground = mix(ground, tint.rgb, tint.a * inside);
  }
  if (grid_cells.x > 0.0) {
    vec2 cell = on_map.xz * grid_cells;
    float line = max(0.6 * max(lines(cell.x), lines(cell.y)), max(lines(cell.x / 8.0), lines(cell.y / 8.0)));
    ground *= 1.0 - 0.36 * line * inside;
  }
  if (contours.x > 0.0) {
    float level = on_map.y * contours.x + contours.y;
    ground = mix(ground, vec3(0.24, 0.13, 0.05), max(0.45 * lines(level), 0.8 * lines(level / 5.0)) * inside);
  }
  if (has_fog) ground = in_fog(ground, texture(fog, on_map.xz * fog_scale).r);
  return ground;
}
#endif

out vec4 colour;

vec3 with_water(vec3 ground, float shore) {
  float wet = smoothstep(0.49, 0.53, shore);
  vec4 ripple = texture(detail, uvs.zw * vec2(1.0, 2.0) + seconds * vec2(0.004, 0.009)) - 0.5;
  ground += wet * detail_strength * -0.11 * ripple.b * vec3(0.8, 0.95, 1.0);
  // A band of foam runs up to the shore and back.
  float swell = abs(fract(seconds * 0.22 + uvs.z * 2.0 + uvs.w) - 0.5);
  float foam = smoothstep(0.66 + 0.25 * swell, 0.52, shore + 0.3 * ripple.g);
  return mix(ground, vec3(0.92, 0.96, 0.95), wet * foam * (0.3 + 0.35 * detail_strength));
}

void main() {
  vec4 base = texture(baked, uvs.xy);
  vec3 ground = base.rgb;
  if (detail_strength > 0.0) {
    ground *= 1.0 + detail_strength * dot(texture(detail, uvs.zw) - 0.5, texture(grain, uvs.xy));
  }
  if (has_water) ground = with_water(ground, base.a);
#ifdef MAPPED
  ground = with_map_layers(ground);
#endif
  colour = vec4(mix(ground, haze_colour, haze), 1.0);
}
