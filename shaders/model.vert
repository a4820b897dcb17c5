// Its switches are TEXTURED, SHADOWED and CEL for a body; or one of FLAT_SHADOW, CASTER and SILHOUETTE.

layout(location = 0) in vec4 paint;  // alpha is the share of team colour
layout(location = 1) in vec4 uv_part_glow;

layout(location = 2) in vec4 origin_scale;
layout(location = 3) in vec4 forward_frame;
layout(location = 4) in vec4 up_footing;
layout(location = 5) in vec4 turret_recoil_sight;  // the turret's sine and cosine come first
layout(location = 6) in vec4 slope_altitude;       // of the ground below, along x and z
layout(location = 7) in vec4 team;
layout(location = 8) in vec4 tint;
layout(location = 9) in float frames_on;  // to the frame that it blends towards

// Every vertex in every frame of the model's clips: a position, and a packed normal.
uniform sampler2D poses;
uniform int vertex_count;
uniform bool animated;
uniform vec3 turret_pivot;
uniform vec3 barrel_axis;
uniform float model_height;

// The colour is `added` plus `multiplied` times the texture; lit by the pixel, they are yet unlit.
// Without `centroid`, a sliver of a triangle would be given colours from far outside it.
centroid out vec3 added;
#ifdef TEXTURED
centroid out vec3 multiplied;
out vec2 uv;
#endif
#if defined(SHADOWED) || defined(CEL)
centroid out vec4 position_haze;
centroid out vec3 facing;
centroid out vec3 open_glow_sight;
#endif

const float turret_part = 1.0, barrel_part = 2.0;

vec4 pose_in(int frame) {
  int index = frame * vertex_count + gl_VertexID;
  return texelFetch(poses, ivec2(index & 2047, index >> 11), 0);
}

vec3 normal_of(vec4 pose) {
  int bits = int(pose.w);
  return vec3(ivec3(bits, bits >> 8, bits >> 16) & 255) / 127.0 - 1.0;
}

vec3 swivelled(vec3 offset) {
  vec2 turn = turret_recoil_sight.xy;
  return vec3(offset.x * turn.y - offset.z * turn.x, offset.y, offset.x * turn.x + offset.z * turn.y);
}

void main() {
  int frame = int(forward_frame.w);
  vec4 pose = pose_in(frame);
  vec3 local = pose.xyz;
  vec3 normal = normal_of(pose);
  if (animated) {
    vec4 next = pose_in(frame + int(frames_on));
    local = mix(local, next.xyz, fract(forward_frame.w));
    normal = mix(normal, normal_of(next), fract(forward_frame.w));
  }

  if (uv_part_glow.z == barrel_part) local -= barrel_axis * turret_recoil_sight.z;
  if (uv_part_glow.z >= turret_part) {
    local = turret_pivot + swivelled(local - turret_pivot);
    normal = swivelled(normal);
  }
  mat3 basis = mat3(cross(up_footing.xyz, forward_frame.xyz), up_footing.xyz, forward_frame.xyz);
  vec3 offset = basis * local * origin_scale.w;
  // The lowest vertices reach down, so that a building meets a slope on every side.
  if (local.y < 0.002 * model_height) offset.y -= up_footing.w;
  float sight = turret_recoil_sight.w;

#ifdef FLAT_SHADOW
  float above = max(offset.y + slope_altitude.z - dot(slope_altitude.xy, offset.xz), 0.0);
  vec3 position = origin_scale.xyz + offset -
                  to_sun * above / max(to_sun.y - dot(slope_altitude.xy, to_sun.xz), 0.4);
  vec3 shade = sqrt(skylight / (skylight + sunlight * to_sun.y));
  added = mix(shade, vec3(1.0), 0.12 + 0.88 * haze_at(position));
  // The ground is not quite the plane that the shadow lies in, so bring it nearer the eye.
  position *= max(1.0 - slope_altitude.w / length(position), 0.5);
#elif defined(CASTER)
  vec3 position = origin_scale.xyz + offset;
  added = vec3(0.0);
#elif defined(SILHOUETTE)
  // It is drawn where it lies behind something, so it is brought out in front of its own body.
  vec3 position = origin_scale.xyz + offset;
  position *= max(1.0 - 2.0 * slope_altitude.w / length(position), 0.5);
  added = (team.rgb * 0.8 + 0.2) * (0.85 + 0.15 * normal.y);
#else
  vec3 position = origin_scale.xyz + offset;
  normal = basis * normal;
  float open = mix(0.66, 1.0, clamp(local.y / model_height * 3.0, 0.0, 1.0));
  float glow = uv_part_glow.w * (1.0 - tint.a);
  float share = paint.a > 0.99 ? 1.0 : paint.a * team.a;
  vec3 own = paint.rgb * (1.0 - share) * (1.0 - tint.a);
  vec3 given = mix(team.rgb * (paint.a > 0.99 ? paint.rgb : vec3(0.9)) * share, tint.rgb, tint.a);
  float haze = haze_at(position);
#ifdef TEXTURED
  multiplied = own;
  uv = uv_part_glow.xy;
#else
  given += own;
#endif
#if defined(SHADOWED) || defined(CEL)
  added = given;
  position_haze = vec4(position, haze);
  facing = normal;
  open_glow_sight = vec3(open, glow, sight);
#else
  vec3 light = sqrt(mix(model_light(position, normal, 1.0) * open, vec3(1.2), glow));
  added = mix(in_fog(given * light, sight), haze_colour, haze);
#ifdef TEXTURED
  multiplied = in_fog(own * light, sight) * (1.0 - haze);
#endif
#endif
#endif
  gl_Position = view_projection * vec4(position, 1.0);
}
