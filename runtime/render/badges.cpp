#include <algorithm>

#include "runtime/render/arms.hpp"
#include "runtime/render/picture.hpp"

// What is drawn flat on the screen for a figure: its badges from near, and its symbol from afar.
namespace sandtable::runtime {
namespace {

float share_of(sim::Permille value) { return static_cast<float>(value.raw) / sim::unchanged.raw; }

void add_symbol(const Picture& picture, const Sighted& sighted) {
  const Figure& figure = *sighted.figure;
  const Appearance& look = *sighted.look;
  const float least = look.build.on_foot ? 4.2F : look.symbol == Shape::star ? 9 : 6;
  Rgba colour = figure.presence == Presence::refused ? ghost_tint(figure.presence) : look.colour;
  colour.alpha = figure.presence == Presence::solid ? 255 : 170;
  const int state =
      static_cast<int>(std::clamp(figure.health, 0.0F, 1.0F) * 127) + (figure.selected ? 128 : 0);
  const UnitView* unit = picture.unit_of(figure);
  const bool troubled = unit != nullptr && (unit->conditions & sim::condition::holds_fire &
                                            ~sim::condition::neutral) != 0;
  picture.on_top.upright(
      picture.lens.clip(sighted.origin),
      glm::vec2(std::max(least, look.build.radius * sighted.scale)),
      {look.symbol, colour, static_cast<std::uint8_t>(state), look.pattern, troubled});
}

}  // namespace

Shape symbol_of(const formats::Stage& stage, sim::TypeIndex type, const Build& build) {
  if (build.structure) {
    const sim::UnitRules& rules = stage.scenario->types[type];
    if (rules.key_structure) return Shape::star;
    return build.armed ? Shape::hexagon : rules.makes.empty() ? Shape::square : Shape::gable;
  }
  if (build.flies) return Shape::dart;
  if (!build.armed) return build.on_foot ? Shape::disc : Shape::diamond;
  const Round round = round_of(stage, type, 0);
  if (round == Round::lobbed_shell || round == Round::rockets || round == Round::stone ||
      round == Round::arrow || round == Round::arc)
    return Shape::wedge;
  if (build.on_foot) return Shape::disc;
  return stage.scenario->types[type].weapons[0].hits_air ? Shape::arch : Shape::shield;
}

void add_badges(const Picture& picture, const Sighted& sighted, const Appearance& look) {
  const Figure& figure = *sighted.figure;
  const UnitView* unit = picture.unit_of(figure);
  const bool rising = unit != nullptr && (unit->conditions & sim::condition::unfinished) != 0;
  const float top = look.model->baked().height * look.scale *
                        (rising ? 0.3F + 0.6F * share_of(unit->progress) : 0.9F) +
                    look.build.radius * 0.5F;
  const glm::vec4 centre = picture.lens.clip(sighted.origin + glm::vec3(0, top, 0));
  const glm::vec2 half(std::clamp(look.build.radius * sighted.scale * 0.65F, 5.0F, 30.0F),
                       look.build.on_foot ? 1.0F : 1.5F);
  float above = 5;
  const auto add_bar = [&](float share, Rgba colour, Rgba track = {14, 18, 22, 200}) {
    share = std::clamp(share, 0.0F, 1.0F);
    picture.on_top.upright(centre, half + 1.0F, {Shape::fill, track}, {0, above});
    picture.on_top.upright(centre, {half.x * share, half.y}, {Shape::fill, colour},
                           {half.x * (share - 1), above});
    above += 2 * half.y + 2;
  };
  if (figure.health < 1) {
    add_bar(figure.health, figure.health > 0.6F   ? Rgba{112, 214, 96}
                           : figure.health > 0.3F ? Rgba{240, 196, 64}
                                                  : Rgba{236, 84, 64});
  }
  if (unit == nullptr) return;
  const sim::Scenario& scenario = *picture.scene.stage->scenario;
  const sim::UnitRules& rules = scenario.types[unit->type];
  if (rising) {
    add_bar(share_of(unit->progress), {236, 240, 244});
  } else if (unit->progress.raw > 0) {
    // On white, lest it be lost against a roof of the same colour.
    add_bar(share_of(unit->progress), team_colour(picture.scene, unit->captor), {236, 240, 244});
  }
  if (unit->suppression.raw > 0) add_bar(share_of(unit->suppression), {255, 142, 48});
  if (rules.has_morale && unit->morale < scenario.game.rally_above)
    add_bar(share_of(unit->morale), {196, 140, 255});
  if (unit->load.raw > 0 && rules.load.raw > 0)
    add_bar(static_cast<float>(unit->load.raw) / static_cast<float>(rules.load.raw),
            {120, 214, 232});
  const int pips = std::min<int>(unit->rank, 5);
  for (int pip = 0; pip < pips; ++pip) {
    picture.on_top.upright(centre, glm::vec2(4), {Shape::diamond, {255, 208, 84}, 127},
                           {static_cast<float>(2 * pip - pips + 1) * 3, above + 3});
  }
}

void add_symbols(const Picture& picture, const std::vector<Sighted>& small) {
  // The more there are, the more room each is given.
  const float place = static_cast<float>(small.size()) > std::min(picture.capacity() * 4, 6000.0F)
                          ? 10
                          : 7;  // pixels
  const glm::ivec2 places = glm::ivec2(picture.lens.size() / place) + 1;
  std::vector<bool> taken(small.empty() ? 0 : static_cast<std::size_t>(places.x) * places.y);
  std::vector<const Sighted*> shown;
  for (const bool urgent : {true, false}) {
    for (const Sighted& sighted : small) {
      const Figure& figure = *sighted.figure;
      if (urgent !=
          (figure.selected || figure.presence != Presence::solid || sighted.look->build.structure))
        continue;
      const glm::ivec2 at =
          glm::clamp(picture.lens.pixel(sighted.origin).value_or(glm::vec2(0)) / place,
                     glm::vec2(0), glm::vec2(places - 1));
      if (taken[at.y * places.x + at.x]) continue;
      taken[at.y * places.x + at.x] = true;
      shown.push_back(&sighted);
    }
  }
  std::ranges::reverse(shown);
  for (const Sighted* sighted : shown) add_symbol(picture, *sighted);
}

}  // namespace sandtable::runtime
