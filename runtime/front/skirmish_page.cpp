#include <random>

#include "formats/base/language.hpp"
#include "runtime/front/front_end.hpp"
#include "runtime/front/line_up.hpp"

namespace sandtable::runtime {

void FrontEnd::open_skirmish() {
  menus_.open([this, line_up = std::make_shared<LineUp>(worded_, false)] {
    Sheet sheet = line_up->sheet();
    for (const std::size_t team : line_up->teams()) sheet.rows.push_back(line_up->team_row(team));
    const auto go = [this, line_up] {
      start(line_up->mission(), line_up->setup, options_.seed.value_or(std::random_device()()));
    };
    sheet.buttons = {back_button(),
                     {.label = line_up->played() ? tr("Start") : tr("Watch"),
                      .press = go,
                      .obstacle = line_up->obstacle(),
                      .lit = true}};
    if (line_up->setup.map_seed)
      sheet.buttons.insert(sheet.buttons.begin() + 1,
                           {tr("Roll a seed"), [line_up] { line_up->roll_seed(); }});
    return sheet;
  });
}

}  // namespace sandtable::runtime
