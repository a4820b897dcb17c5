// The passes over the whole picture. BRIGHT and BLUR make the bloom; without them it finishes the
// picture, with BLOOM or INK or neither.

uniform sampler2D picture;
uniform sampler2D bloom;
uniform sampler2D depths;
uniform vec2 stride;     // between the texels that it looks at
uniform float farthest;  // the depth, were it not clipped, of what is infinitely far

in vec2 uv;

out vec4 colour;

vec3 at(vec2 steps) { return texture(picture, uv + steps * stride).rgb; }

vec3 excess(vec2 steps) { return min(max(at(steps) - 1.02, 0.0), 2.0); }

// One over the distance, which is linear across a flat face. So its curvature finds edges and creases.
float nearness(vec2 steps) { return farthest - texture(depths, uv + steps * stride).r; }

float ink() {
  float here = nearness(vec2(0.0));
  // The line lies on the far side of an edge, so it takes nothing from a small model.
  float bend = max(nearness(vec2(1.0, 0.0)) + nearness(vec2(-1.0, 0.0)), nearness(vec2(0.0, 1.0)) + nearness(vec2(0.0, -1.0))) - 2.0 * here;
  float clear_of_smoke = texture(picture, uv).a;
  return smoothstep(0.0008, 0.004, bend / here) * smoothstep(0.004, 0.012, here) * clear_of_smoke;
}

// All that is too bright for the screen rolls off towards white.
vec3 tone_mapped(vec3 light) {
  const float knee = 0.88;
  light += 0.25 * max(max(light.r, max(light.g, light.b)) - 1.1, 0.0);
  return min(light, knee) + (1.0 - knee) * (1.0 - exp(-max(light - knee, 0.0) / (1.0 - knee)));
}

void main() {
#if defined(BRIGHT)
  colour.rgb = (excess(vec2(1.0, 1.0)) + excess(vec2(-1.0, 1.0)) + excess(vec2(1.0, -1.0)) + excess(vec2(-1.0, -1.0))) / 4.0;
#elif defined(BLUR)
  colour.rgb = 0.2 * at(vec2(0.0)) + 0.22 * (at(vec2(1.5)) + at(vec2(-1.5))) +
               0.125 * (at(vec2(3.5)) + at(vec2(-3.5))) + 0.055 * (at(vec2(5.5)) + at(vec2(-5.5)));
#else
  colour.rgb = at(vec2(0.0));
#ifdef INK
  colour.rgb *= mix(vec3(1.0), vec3(0.13, 0.11, 0.18), ink());
#endif
#ifdef BLOOM
  colour.rgb = tone_mapped(colour.rgb * 1.04 + texture(bloom, uv).rgb * 1.1);
  colour.rgb *= 1.0 - 0.22 * dot(uv - 0.5, uv - 0.5);
#endif
#endif
  colour.a = 1.0;
}
