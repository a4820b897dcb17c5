in vec3 direction;

out vec4 colour;

float speck(vec2 corner) { return fract(sin(dot(corner, vec2(41.3, 27.7))) * 4375.85); }

float billow(vec2 at) {
  vec2 corner = floor(at), part = smoothstep(0.0, 1.0, fract(at));
  return mix(mix(speck(corner), speck(corner + vec2(1.0, 0.0)), part.x),
             mix(speck(corner + vec2(0.0, 1.0)), speck(corner + 1.0), part.x), part.y);
}

void main() {
  vec3 way = normalize(direction);
  float rise = max(way.y + 0.06, 0.0);
  vec3 sky = mix(haze_colour, vec3(0.33, 0.54, 0.84) * daylight_tint, rise / (rise + 0.14));
  vec2 overhead = way.xz / (rise + 0.12) * 1.6;
  float cloud = 0.55 * billow(overhead) + 0.3 * billow(overhead * 2.3) + 0.15 * billow(overhead * 5.9);
  vec3 white = mix(vec3(1.0, 0.98, 0.95), vec3(0.8, 0.84, 0.91), smoothstep(0.62, 0.85, cloud));
  sky = mix(sky, white * daylight_tint, smoothstep(0.52, 0.68, cloud) * smoothstep(0.04, 0.16, rise) * 0.9);
  float towards_sun = max(dot(way, to_sun), 0.0);
  sky += vec3(1.0, 0.9, 0.7) * (0.2 * pow(towards_sun, 12.0) * min(rise * 4.0, 1.0) + 2.0 * pow(towards_sun, 1500.0));
  colour = vec4(sky, 1.0);
}
