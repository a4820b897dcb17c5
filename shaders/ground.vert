layout(location = 0) in vec3 point;  // x and z from 0 to 1 across the tile; y in metres

uniform vec4 tile;           // its north-west corner at its base height, then its width
uniform vec2 detail_origin;  // that corner in the detail texture

const float tile_texels = 128.0;
const float detail_metres = 64.0;

out vec4 uvs;  // in the tile's textures, then in the detail texture
out float haze;
out vec3 on_map;  // x and z from 0 to 1 across the map; y is the height above the tile's base
#ifdef SHADOWED
out vec3 from_eye;
#endif

void main() {
  vec3 position = tile.xyz + point * vec3(tile.w, 1.0, tile.w);
  uvs = vec4((point.xz * tile_texels + 0.5) / (tile_texels + 1.0),
             detail_origin + point.xz * (tile.w / detail_metres));
  haze = haze_at(position);
  on_map.xz = (position.xz - map_box.xy) / map_box.zw;
  on_map.y = point.y;
#ifdef SHADOWED
  from_eye = position;
#endif
  gl_Position = view_projection * vec4(position, 1.0);
}
