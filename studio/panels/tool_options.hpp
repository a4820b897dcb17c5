#pragma once

#include "studio/panels/kit/form.hpp"
#include "studio/panels/panel.hpp"
#include "studio/panels/thumbnails.hpp"

// The pages of the tool panel. A map is open whenever one is drawn.
namespace sandtable::studio {

struct ToolPage {
  Form& form;
  Studio& studio;
  ToolSettings& settings;
  Thumbnails& thumbnails;
  const std::string& query;  // filters a palette

  [[nodiscard]] const Content& content() const { return studio.session.content(); }
  [[nodiscard]] Button button(std::string_view command, std::string label = {}) const {
    return button_for(studio.commands[command], std::move(label));
  }
};

void sculpt_options(const ToolPage& page);
void paint_options(const ToolPage& page);
void road_options(const ToolPage& page);
void scatter_options(const ToolPage& page);

void select_options(const ToolPage& page);
void place_options(const ToolPage& page);
void mark_options(const ToolPage& page);
void ruler_options(const ToolPage& page);

// Rows for the limits by slope and height. The height sliders span `lowest` to `highest`.
void limit_options(Form& form, GroundLimits& limits, sim::Length lowest, sim::Length highest);

inline constexpr int palette_tile_width = 62, palette_tile_height = 72;

}  // namespace sandtable::studio
