// Put in front of every shader. Positions are metres from the eye, with y up.
// Colours are gamma-encoded, so light multiplies them by its square root.

uniform mat4 view_projection;
uniform vec3 haze_colour;
uniform vec2 haze_range;  // where haze begins, and where it hides everything
uniform vec4 map_box;     // the north-west corner's x and z, then the map's width and depth

float haze_at(vec3 position) {
  float clear = 1.0 - clamp((length(position) - haze_range.x) / (haze_range.y - haze_range.x), 0.0, 1.0);
  vec2 beyond = max(abs(position.xz - map_box.xy - 0.5 * map_box.zw) - 0.5 * map_box.zw, 0.0);
  float near_map = 1.0 - smoothstep(0.0, 1.8, length(beyond) / max(map_box.z, map_box.w));
  return 1.0 - clear * clear * near_map;
}

// What the fog of war leaves of a colour: `sight` is 0 if unexplored, and 1 in plain view.
vec3 in_fog(vec3 colour, float sight) {
  vec3 dusk = mix(colour, vec3(dot(colour, vec3(0.3, 0.5, 0.2))), 0.4) * vec3(0.53, 0.57, 0.66);
  return mix(dusk, colour, sight);
}
