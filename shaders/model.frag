in vec3 added;
#ifdef TEXTURED
uniform sampler2D image;
uniform float cut_out_below;

in vec3 multiplied;
in vec2 uv;
#endif

out vec4 colour;

void main() {
  colour = vec4(added, 1.0);
#ifdef TEXTURED
  vec4 texel = texture(image, uv);
  if (texel.a < cut_out_below) discard;
  colour.rgb += multiplied * texel.rgb;
#endif
}
