centroid in vec3 added;
#ifdef TEXTURED
uniform sampler2D image;
uniform float cut_out_below;

centroid in vec3 multiplied;
in vec2 uv;
#endif
#if defined(SHADOWED) || defined(CEL)
centroid in vec4 position_haze;
centroid in vec3 facing;
centroid in vec3 open_glow_sight;
#endif

out vec4 colour;

void main() {
  colour = vec4(added, 1.0);
#ifdef TEXTURED
  vec4 texel = texture(image, uv);
  if (texel.a < cut_out_below) discard;
  colour.rgb += multiplied * texel.rgb;
#endif
#if defined(SHADOWED) || defined(CEL)
  vec3 position = position_haze.xyz, normal = normalize(facing);
  float sun = 1.0;
#ifdef SHADOWED
  sun = sun_at((to_shadow_map * vec4(position + normal * shadow_texel.y * 1.6, 1.0)).xyz);
#endif
  vec3 light = model_light(position, normal, sun);
#ifndef CEL
  light *= open_glow_sight.x;
#endif
  light = sqrt(mix(light, vec3(2.0), open_glow_sight.y));
  colour.rgb = mix(in_fog(colour.rgb * light, open_glow_sight.z), haze_colour, position_haze.w);
#endif
}
