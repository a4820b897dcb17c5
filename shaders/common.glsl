// Put in front of every shader. Positions are metres from the eye, with y up.
// Colours are gamma-encoded, so light multiplies them by its square root.

uniform mat4 view_projection;
uniform vec3 daylight_tint;  // already part of the haze, the sunlight and the skylight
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

uniform vec3 to_sun;
uniform vec3 sunlight;  // linear, like the skylight and the lamps
uniform vec3 skylight;

const int most_lamps = 8;  // as in runtime/render/shading.hpp
uniform int lamp_count;
uniform vec4 lamp_places[most_lamps];  // w is one over the reach
uniform vec4 lamp_colours[most_lamps];

vec3 lamplight(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  for (int lamp = 0; lamp < lamp_count; ++lamp) {
    vec3 way = (lamp_places[lamp].xyz - position) * lamp_places[lamp].w;
    float away = length(way) + 1e-4, left = max(1.0 - away, 0.0);
    sum += lamp_colours[lamp].rgb * left * left * max(0.15 + 0.85 * dot(normal, way) / away, 0.0);
  }
  return sum;
}

// The light on a model, where `sun` is the share of the sun that nothing hides.
vec3 model_light(vec3 position, vec3 normal, float sun) {
  float facing = max(dot(normal, to_sun), 0.0) * sun;
#ifdef CEL
  facing = 0.42 * smoothstep(0.08, 0.12, facing) + 0.42 * smoothstep(0.48, 0.52, facing);
  vec3 ambient = skylight * vec3(1.1, 1.0, 1.25);
#else
  // Light that bounces off the ground keeps the shaded sides of a model apart from each other.
  vec3 ambient = skylight * (0.88 + 0.2 * normal.y) +
                 sunlight * 0.13 * (1.0 - normal.y) * (0.6 + 0.5 * normal.z);
#endif
  return ambient + sunlight * facing + lamplight(position, normal);
}

#ifdef SHADOWED
uniform sampler2DShadow shadow_map;
uniform mat4 to_shadow_map;  // gives 0 to 1 on each axis
uniform vec2 shadow_texel;   // across the map, and in metres

float sun_at(vec3 place) {
  vec3 first = vec3(0.95, 0.35, 0.0) * shadow_texel.x, second = vec3(-first.y, first.x, 0.0);
  float sun = textureLod(shadow_map, place + first, 0.0) + textureLod(shadow_map, place - first, 0.0) +
              textureLod(shadow_map, place + second, 0.0) + textureLod(shadow_map, place - second, 0.0);
  vec3 off_centre = abs(place - 0.5);
  return mix(sun / 4.0, 1.0, smoothstep(0.46, 0.5, max(max(off_centre.x, off_centre.y), off_centre.z)));
}
#endif
