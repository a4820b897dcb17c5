#include <algorithm>

#include "runtime/render/picture.hpp"

namespace sandtable::runtime {
namespace {

constexpr float piece_pixels = 9;  // the length of a dash, and of each straight piece of a curve

glm::vec3 offset_of(const Picture& picture, Spot spot) {
  return picture.lens.offset(picture.ground.on_top(spot));
}

// A dark edge keeps a line readable on snow and on forest alike.
void add_path(const Picture& picture, const std::vector<glm::vec4>& path, Pen pen) {
  const std::size_t step = pen.dashed ? 2 : 1;
  const Rgba edge{10, 14, 18, static_cast<std::uint8_t>(pen.colour.alpha / 4)};
  for (const auto& [width, colour] : {std::pair(pen.width + 2, edge), {pen.width, pen.colour}}) {
    for (std::size_t end = 1; end < path.size(); end += step) {
      picture.on_ground.line(path[end - 1], path[end], width, colour);
    }
  }
}

// Adds the points after `from`, halving the stretch until each piece is short on the screen.
void drape(const Picture& picture, Spot from, Spot to, std::vector<glm::vec4>& path) {
  const Spot middle = (from + to) / 2.0;
  const glm::vec3 centre = offset_of(picture, middle);
  const auto length = static_cast<float>(glm::distance(from, to));
  const float pixels = length * picture.lens.pixels_per_metre(glm::length(centre) - length / 2);
  if (pixels > piece_pixels * 1.4F && picture.lens.sees_sphere(centre, length)) {
    drape(picture, from, middle, path);
    drape(picture, middle, to, path);
  } else {
    path.push_back(picture.lens.clip(offset_of(picture, to)));
  }
}

void add_line(const Picture& picture, const GroundLine& line) {
  if (line.points.empty()) return;
  std::vector<glm::vec4> path{picture.lens.clip(offset_of(picture, as_spot(line.points[0])))};
  const std::size_t count = line.points.size();
  for (std::size_t end = 1; end < count + (line.closed ? 1 : 0); ++end) {
    drape(picture, as_spot(line.points[end - 1]), as_spot(line.points[end % count]), path);
  }
  add_path(picture, path, line.pen);
}

void add_circle(const Picture& picture, const GroundCircle& circle) {
  const Spot spot = as_spot(circle.centre);
  const glm::vec3 centre = offset_of(picture, spot);
  const auto radius = static_cast<float>(to_metres(circle.radius));
  if (!picture.lens.sees_sphere(centre, radius * 1.5F)) return;
  const float half_round = std::numbers::pi_v<float> * radius *
                           picture.lens.pixels_per_metre(glm::length(centre) - radius / 2);
  const int pieces = 2 * static_cast<int>(std::clamp(half_round / piece_pixels, 8.0F, 200.0F));
  std::vector<glm::vec4> path;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double angle = 2 * std::numbers::pi * piece / pieces;
    path.push_back(picture.lens.clip(
        offset_of(picture, spot + Spot(std::cos(angle), std::sin(angle)) * double{radius})));
  }
  const glm::vec4 hub = picture.lens.clip(centre);
  for (int piece = 0; circle.fill.alpha > 0 && piece < pieces; piece += 2) {
    picture.on_ground.quad({path[piece], hub, path[piece + 1], path[piece + 2]},
                           {Shape::fill, circle.fill});
  }
  if (circle.pen.width > 0) add_path(picture, path, circle.pen);
}

void add_box(const Picture& picture, Pixel from, Pixel to) {
  const auto clip = [&](float x, float y) {
    const glm::vec2 at = (glm::floor(glm::vec2(x, y)) + 0.5F) / picture.lens.size() * 2.0F - 1.0F;
    return glm::vec4(at.x, -at.y, 0, 1);
  };
  const std::array corners{clip(from.x, from.y), clip(to.x, from.y), clip(to.x, to.y),
                           clip(from.x, to.y)};
  picture.on_top.quad({corners[0], corners[1], corners[3], corners[2]},
                      {Shape::fill, {214, 255, 190, 34}});
  for (std::size_t side = 0; side < 4; ++side) {
    picture.on_top.line(corners[side], corners[(side + 1) % 4], 1.5F, {224, 255, 205, 240});
  }
}

// Pins keep their size on the screen.
void add_flag(const Picture& picture, const Pin& flag) {
  const glm::vec4 foot = picture.lens.clip(offset_of(picture, as_spot(flag.at)));
  if (foot.w <= 0) return;
  const auto at = [&](float right, float up) {
    return foot + glm::vec4(glm::vec2(right, up) * 2.0F / picture.lens.size() * foot.w, 0, 0);
  };
  const auto wave = static_cast<float>(std::sin(picture.scene.seconds * 5));
  picture.on_top.line(foot, at(0, 30), 3.5F, {20, 24, 28, 200});
  picture.on_top.line(foot, at(0, 30), 1.5F, {240, 240, 232});
  picture.on_top.quad({at(1, 17), at(20, 22 + wave), at(1, 30), at(20, 24 + wave)},
                      {Shape::fill, flag.colour});
}

void add_beacon(const Picture& picture, const Pin& beacon) {
  const glm::vec4 over =
      picture.lens.clip(offset_of(picture, as_spot(beacon.at)) + glm::vec3(0, 7, 0));
  const auto bob = static_cast<float>(3 * std::sin(picture.scene.seconds * 3));
  if (over.w > 0)
    picture.on_top.upright(over, {8, -10}, {Shape::dart, beacon.colour, 127}, {0, 22 + bob});
}

void add_air_line(const Picture& picture, const AirLine& line) {
  const auto clip = [&](AirPoint point) {
    return picture.lens.clip(picture.lens.offset({point.x, point.y, point.z}));
  };
  if (line.points.size() == 1 && clip(line.points[0]).w > 0)
    picture.on_top.upright(clip(line.points[0]), glm::vec2(line.pen.width / 2),
                           {Shape::disc, line.pen.colour, 127});
  for (std::size_t end = 1; end < line.points.size(); end += line.pen.dashed ? 2 : 1)
    picture.on_top.line(clip(line.points[end - 1]), clip(line.points[end]), line.pen.width,
                        line.pen.colour);
}

}  // namespace

void add_marks(Picture& picture) {
  const Marks& marks = picture.scene.marks;
  for (const GroundCircle& circle : marks.circles) add_circle(picture, circle);
  for (const GroundLine& line : marks.lines) add_line(picture, line);
  for (const Post& post : marks.posts) {
    const glm::vec3 foot = offset_of(picture, as_spot(post.at));
    const glm::vec3 top = foot + glm::vec3(0, to_metres(post.height), 0);
    picture.in_air.line(picture.lens.clip(foot), picture.lens.clip(top), post.pen.width,
                        post.pen.colour);
  }
  for (const Pin& flag : marks.flags) add_flag(picture, flag);
  for (const Pin& beacon : marks.beacons) add_beacon(picture, beacon);
  for (const AirLine& line : marks.air_lines) add_air_line(picture, line);
  if (marks.box) add_box(picture, marks.box->first, marks.box->second);
}

}  // namespace sandtable::runtime
