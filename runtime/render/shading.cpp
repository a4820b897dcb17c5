#include "runtime/render/shading.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace sandtable::runtime {
namespace {

constexpr int shadow_unit = 5;
constexpr glm::vec3 room_light{0.62F, 0.52F, 0.4F}, room_shade{0.13F, 0.15F, 0.21F};

}  // namespace

Quality usual_quality() { return is_software_opengl() ? Quality::low : Quality::high; }

ShadowMap::ShadowMap(int side)
    : side_(side), depths_(Texels::depth, side, side, nullptr, Sampling::linear) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depths_.name(),
                         0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

void ShadowMap::begin(const Lens& lens, glm::vec3 towards_sun, bool indoors) {
  const glm::dmat3 turn(glm::lookAt(glm::dvec3(0), -glm::dvec3(towards_sun), {0, 1, 0}));
  const double distance = lens.distance(),
               farthest = indoors ? distance * 1.5 + 6 : distance * 2.2 + 90;
  const Place focus = lens.ray({lens.size().x / 2, lens.size().y / 2}) * distance;
  glm::dvec3 low = turn * focus, high = low;
  // Each corner of the picture, where it passes a little above and below the point looked at.
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 ray =
        lens.ray({(corner & 1) != 0 ? lens.size().x : 0, (corner & 2) != 0 ? lens.size().y : 0});
    const double drop = -focus.y + ((corner & 4) != 0 ? 0.14 * distance + 3 : -0.14 * distance);
    const glm::dvec3 point =
        turn * (ray * std::clamp(drop / std::max(-ray.y, 1e-3), 0.0, farthest));
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  // Its width goes in steps and its place in whole texels, so that shadows do not shimmer.
  const double half =
      std::exp2(std::ceil(std::log2(std::max(high.x - low.x, high.y - low.y) * 0.54) * 4) / 4);
  const double texel = 2 * half / side_, depth = (high.z - low.z) * 0.6 + (indoors ? 10 : 80);
  const glm::dvec3 eye = turn * lens.eye();
  const glm::dvec3 centre = glm::round(((low + high) / 2.0 + eye) / texel) * texel - eye;
  matrix_ = glm::scale(glm::dmat4(1), {1 / half, 1 / half, -1 / depth}) *
            glm::translate(glm::dmat4(1), -centre) * glm::dmat4(turn);
  texel_ = static_cast<float>(texel);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glViewport(0, 0, side_, side_);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void ShadowMap::apply(const Program& program) const {
  depths_.bind(shadow_unit);
  program.set("shadow_map", shadow_unit);
  program.set("to_shadow_map",
              glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F)) * matrix_);
  program.set("shadow_texel", glm::vec2(1 / static_cast<float>(side_), texel_));
}

void Shading::ration_lamps() {
  if (lamps.size() <= most_lamps) return;
  std::ranges::nth_element(
      lamps, lamps.begin() + most_lamps, std::greater(), [](const PointLight& lamp) {
        return glm::length(lamp.colour) * lamp.reach / (glm::length(lamp.at) + lamp.reach);
      });
  lamps.resize(most_lamps);
}

void Shading::apply(const Program& program) const {
  program.use();
  program.set("view_projection", lens.matrix());
  program.set("daylight_tint", tint);
  program.set("haze_colour", haze_colour * tint);
  program.set("haze_range",
              indoors ? glm::vec2(1e6, 2e6) : glm::vec2(lens.distance() * 0.95F, lens.far()));
  const Spot extent = indoors ? Spot(1e9) : map_extent;
  program.set("map_box", glm::vec4(-lens.eye().x, -lens.eye().z, extent.x, extent.y));
  program.set("to_sun", towards_sun());
  program.set("sunlight", indoors ? room_light : sunlight * tint * tint);
  program.set("skylight", indoors ? room_shade : skylight * tint * tint);
  std::array<glm::vec4, most_lamps> places{}, colours{};
  for (std::size_t index = 0; index < lamps.size(); ++index) {
    places[index] = {lamps[index].at, 1 / lamps[index].reach};
    colours[index] = {lamps[index].colour, 0};
  }
  program.set("lamp_count", static_cast<int>(lamps.size()));
  program.set("lamp_places", places);
  program.set("lamp_colours", colours);
  if (shadows != nullptr) shadows->apply(program);
}

const Program& Variants::operator[](unsigned features) {
  if (const auto built = programs_.find(features); built != programs_.end()) return built->second;
  std::vector<std::string_view> chosen;
  for (std::size_t bit = 0; bit < switches_.size(); ++bit) {
    if ((features >> bit & 1) != 0) chosen.push_back(switches_[bit]);
  }
  return programs_.try_emplace(features, name_, chosen).first->second;
}

}  // namespace sandtable::runtime
