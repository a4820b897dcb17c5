#include "studio/panels/kit/icons.hpp"

#include <wx/bmpbndl.h>

#include <cassert>

#include "formats/records/fields.hpp"

namespace sandtable::studio {
namespace {

struct Drawing {
  std::string_view name;
  std::string_view stroked;  // SVG path data in a square of 24
  std::string_view filled;
};

constexpr auto drawings = std::to_array<Drawing>({
    {"new", "M6 3h8l5 5v13H6zM14 3v5h5"},
    {"open", "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z"},
    {"import", "M12 3v12M7 10l5 5 5-5M4 16v4h16v-4"},
    {"export", "M12 15V3M7 8l5-5 5 5M4 16v4h16v-4"},
    {"pack", "M4 9h16v11H4zM3 4h18v5H3zM10 13h4"},
    {"undo", "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4"},
    {"redo", "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4"},
    {"search", "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0 -13 0M15.5 15.5L21 21"},
    {"add", "M12 5v14M5 12h14"},
    {"delete", "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14"},
    {"copy", "M9 9h12v12H9zM5 15H3V3h12v2"},
    {"close", "M6 6l12 12M18 6L6 18"},
    {"check", "M5 12.5l5 5L19 7"},
    {"down", "M7 10l5 5 5-5"},
    {"up", "M7 14l5-5 5 5"},
    {"right", "M10 7l5 5-5 5"},
    {"play", "", "M7 4l14 8-14 8z"},
    {"pause", "", "M6 5h4v14H6zM14 5h4v14h-4z"},
    {"stop", "", "M6 6h12v12H6z"},
    {"select", "M5 3l14 9-6.5 1.5L9 20z"},
    {"sculpt", "M2 20L9 6l4 8 3-4 6 10z"},
    {"paint", "M21 3l-7 12-4-4zM10 14c-5 0-3 5-7 7 6 1 10-2 7-7"},
    {"road", "M8 3L4 21M16 3l4 18M12 4v2M12 10v3M12 17v3"},
    {"river", "M3 7q3-3 6 0t6 0 6 0M3 12.5q3-3 6 0t6 0 6 0M3 18q3-3 6 0t6 0 6 0"},
    {"tree", "M12 2l5 8h-3l6 8H4l6-8H7zM12 18v4"},
    {"unit", "M6 13h12a3.5 3.5 0 0 1 0 7H6a3.5 3.5 0 0 1 0-7M7 13l1-6h6l1 6M15 9.5h7"},
    {"flag", "M5 21V3M5 4h14l-3 4.5 3 4.5H5"},
    {"ruler", "M2 16L16 2l6 6L8 22zM6 12l3 3M9.5 8.5l2 2M13 5l3 3"},
    {"raise", "M2 20c6 0 5-6 10-6s4 6 10 6M12 10V3M9 6l3-3 3 3"},
    {"lower", "M2 14c6 0 5 7 10 7s4-7 10-7M12 3v10M9 10l3 3 3-3"},
    {"smooth", "M2 9l4-5 4 5 4-5 4 5 4-4M2 19c7 0 5-4 10-4s3 4 10 4"},
    {"flatten", "M2 20l4-8h12l4 8M7 7h10"},
    {"level", "M9 7h13M2 20h20M5 17V7M2.5 9.5L5 7l2.5 2.5"},
    {"terrace", "M2 20h5v-5h5v-5h5V5h5"},
    {"noise", "M2 16l3-5 3 7 4-12 3 10 3-6 4 6"},
    {"erode", "M2 21l7-11 3 6 3-6 7 11M8 3L7 6M13 3l-1 3M18 3l-1 3"},
    {"ramp", "M2 19h20V6z"},
    {"circle", "M4 12a8 8 0 1 0 16 0a8 8 0 1 0 -16 0"},
    {"square", "M5 5h14v14H5z"},
    {"diamond", "M12 3l9 9-9 9-9-9z"},
    {"fill", "M10 3l8 9-7 7-8-7 7-7M4 12h13", "M20 15l2 4a2 2 0 0 1 -4 0z"},
    {"replace", "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4"},
    {"pick", "M12 6l6 6M14 8l4-5 3 3-5 4M13 8l-9 9-1 4 4-1 9-9"},
    {"objective", "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0M7 12a5 5 0 1 0 10 0a5 5 0 1 0 -10 0",
     "M10 12a2 2 0 1 0 4 0a2 2 0 1 0 -4 0"},
    {"destroy", "M5 12a7 7 0 1 0 14 0a7 7 0 1 0 -14 0M12 2v6M12 16v6M2 12h6M16 12h6"},
    {"route", "M5 19l4-10 6 6 4-10",
     "M2 19a3 3 0 1 0 6 0a3 3 0 1 0 -6 0M16 5a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"},
    {"start", "M12 22C7 16 5 13 5 9.5a7 7 0 0 1 14 0C19 13 17 16 12 22",
     "M9.5 9.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0"},
    {"map", "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"},
    {"model", "M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10"},
    {"layers", "M12 4l10 5-10 5L2 9zM2 15l10 5 10-5"},
    {"movement", "M5 6l6 6-6 6M13 6l6 6-6 6"},
    {"faction", "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z"},
    {"group", "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5", "M7 7h4v4H7zM13 13h4v4h-4z"},
    {"table", "M3 4h18v16H3zM3 9h18M3 14.5h18M9 4v16"},
    {"home", "M3 11l9-8 9 8M5 10v11h5v-6h4v6h5V10"},
    {"grid", "M3 8.5h18M3 15.5h18M8.5 3v18M15.5 3v18"},
    {"contours", "M3 13C2 4 13 1 19 6s1 15-7 15c-5 0-8-3-9-8M8 12c0-5 8-5 8 0s-8 6-8 0"},
    {"ranges", "M21 12a9 9 0 1 1 -9-9M16.5 12a4.5 4.5 0 1 1 -4.5-4.5M12 12l7-7"},
    {"frame", "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5"},
    {"resize", "M7 2v15h15M2 7h15v15"},
    {"generate", "M4 20L15 9M18 2v4M16 4h4M20 11v4M18 13h4M9 3v4M7 5h4"},
    {"dice", "M4 4h16v16H4z", "M7 7h3v3H7zM10.5 10.5h3v3h-3zM14 14h3v3h-3z"},
    {"picture", "M3 4h18v16H3zM3 17l6-7 5 6 3-3 4 4"},
    {"shown", "M2 12c5-9 15-9 20 0-5 9-15 9-20 0", "M9 12a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"},
    {"hidden", "M2 10c5 8 15 8 20 0M12 16v4M6 14l-2 4M18 14l2 4"},
    {"locked", "M8 11V7a4 4 0 0 1 8 0v4", "M5 11h14v10H5z"},
    {"unlocked", "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8-1"},
    {"error", "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0M9 9l6 6M15 9l-6 6"},
    {"warning", "M12 3l10 18H2zM12 10v4M12 17v.5"},
    {"history", "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0M12 7v5l4 2"},
    {"turn", "M20 12a8 8 0 1 1 -3-6.2M18 2v5h-5"},
    {"snap", "M4 4h5v8a3 3 0 0 0 6 0V4h5v8a8 8 0 0 1 -16 0zM4 8h5M15 8h5"},
    {"west", "M4 3v18", "M7 6h13v4H7zM7 14h8v4H7z"},
    {"east", "M20 3v18", "M4 6h13v4H4zM9 14h8v4H9z"},
    {"north", "M3 4h18", "M6 7h4v13H6zM14 7h4v8h-4z"},
    {"south", "M3 20h18", "M6 4h4v13H6zM14 9h4v8h-4z"},
    {"row", "M2 12h20", "M6 5h4v14H6zM14 8h4v8h-4z"},
    {"column", "M12 2v20", "M5 6h14v4H5zM8 14h8v4H8z"},
    {"spread", "M4 4v16M20 4v16", "M10 7h4v10h-4z"},
    {"box", "", "M5 5h5v5H5zM14 5h5v5h-5zM5 14h5v5H5zM14 14h5v5h-5z"},
    {"line", "", "M1 9.5h5v5H1zM9.5 9.5h5v5h-5zM18 9.5h5v5h-5z"},
    {"file", "", "M9.5 1h5v5h-5zM9.5 9.5h5v5h-5zM9.5 18h5v5h-5z"},
    {"wedge", "", "M9.5 4h5v5h-5zM3 14h5v5H3zM16 14h5v5h-5z"},
    {"none", "M4 4h16v16H4z"},
    {"mirror_x", "M12 2v20M16 7l6 10h-6z", "M8.5 5.5L.5 18h8z"},
    {"mirror_z", "M2 12h20M7 16l10 6v-6z", "M5.5 8.5L18 .5v8z"},
    {"mirror_both", "M12 2v20M2 12h20M16 3l5 5h-5zM8 21l-5-5h5zM16 21l5-5h-5z", "M9 1L1 9h8z"},
    {"half_turn", "M4 11a8 8 0 0 1 14-4M19 3v5h-5M20 13a8 8 0 0 1 -14 4M5 21v-5h5"},
    {"quarter_turn", "M12 12V3l7 4zM12 12h9l-4 7zM12 12v9l-7-4z", "M12 12H2l5-8z"},
    {"resource", "M4 7c0-4 16-4 16 0s-16 4-16 0v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0"},
    {"technology", "M8 3h8M10 3v7L4 21h16l-6-11V3M7 16h10"},
    {"ability", "M14 2L4 14h7l-1 8 10-12h-7z"},
    {"game", "M3 7h18M3 17h18", "M6 3h4v8H6zM14 13h4v8h-4z"},
    {"arena", "M4 4l13 13M20 4L7 17M14 20l6-6M10 20l-6-6M17 17l4 4M7 17l-4 4"},
    {"islands", "M3 16c4-10 6-10 10 0M13 16c2-5 5-5 7 0M2 20q2.5-2 5 0t5 0 5 0 5 0"},
    {"volcano", "M2 21l7-11h6l7 11zM12 6V2M8 6L6 3M16 6l2-3"},
    {"graph", "M2 4h7v6H2zM15 14h7v6h-7zM9 7c5 0 1 10 6 10"},
    {"variable", "M7 4C3 8 3 16 7 20M17 4c4 4 4 12 0 16M9.5 9l5 6M14.5 9l-5 6"},
    {"line_said", "M3 4h18v12H11l-5 5v-5H3z"},
    {"camera", "M2 6h13v12H2zM15 11l7-4v10l-7-4"},
    {"music", "M9 18V5l11-2v13",
     "M3.5 18a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0 -6.4 0M14.5 16a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0 "
     "-6.4 0"},
    {"sound", "M3 9h4l6-5v16l-6-5H3zM17 9q2.5 3 0 6M20 6q4 6 0 12"},
    {"cutscene", "M3 4h18v16H3zM7.5 4v16M16.5 4v16M3 9h4M3 15h4M17 9h4M17 15h4"},
    {"actor", "M8 7a4 4 0 1 0 8 0a4 4 0 1 0 -8 0M4 21c0-9 16-9 16 0"},
    {"light",
     "M8 12a4 4 0 1 0 8 0a4 4 0 1 0 -8 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 "
     "19l2-2M17 7l2-2"},
    {"fade", "M3 5h18v14H3z", "M21 5v14H3z"},
    {"language",
     "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0M3 12h18M12 3c-6 5-6 13 0 18M12 3c6 5 6 13 0 18"},
    {"chapter", "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14"},
    {"step_back", "M15 6l-6 6 6 6"},
    {"step_on", "M9 6l6 6-6 6"},
    {"resume", "M4 5v14", "M9 5l12 7-12 7z"},
    {"rewind", "M6 5v14", "M19 5L8 12l11 7z"},
    {"handle", "M5 8h14M5 12h14M5 16h14"},
    {"fields", "M3 4h18v16H3zM3 13l18-3M10 4l2 16M16 11l1 9"},
});

wxBitmap draw(std::string_view name, const wxColour& colour, int size, double scale) {
  const auto* drawing = std::ranges::find(drawings, name, &Drawing::name);
  assert(drawing != drawings.end());
  const std::string svg = fmt::format(
      R"(<svg viewBox="0 0 24 24" width="24" height="24"><path d="{0}" fill="none" stroke="{2}" )"
      R"(stroke-width="2.1" stroke-linecap="round" stroke-linejoin="round"/>)"
      R"(<path d="{1}" fill="{2}"/></svg>)",
      drawing->stroked, drawing->filled, from_wx(colour.GetAsString(wxC2S_HTML_SYNTAX)));
  const wxSize pixels = wxSize(size, size) * scale;
  wxBitmap bitmap = wxBitmapBundle::FromSVG(svg.c_str(), pixels).GetBitmap(pixels);
  bitmap.SetScaleFactor(scale);
  return bitmap;
}

}  // namespace

const wxBitmap& icon(std::string_view name, const wxColour& colour, int size, double scale) {
  static std::map<std::tuple<std::string, wxUint32, int, double>, wxBitmap> drawn;
  wxBitmap& bitmap = drawn[{std::string(name), colour.GetRGB(), size, scale}];
  if (!bitmap.IsOk()) bitmap = draw(name, colour, size, scale);
  return bitmap;
}

std::string_view icon_of(formats::Kind kind) {
  static const std::map<std::string_view, std::string_view> icons{
      {"surface", "layers"},   {"movement_class", "movement"},
      {"unit_type", "unit"},   {"scenery", "tree"},
      {"mission", "flag"},     {"region", "circle"},
      {"placement", "unit"},   {"node", "objective"},
      {"unit_class", "group"}, {"camera_key", "camera"},
      {"actor_key", "actor"},  {"line", "line_said"},
      {"cue", "ability"},      {"translation", "language"},
      {"settings", "game"},    {"mod", "pack"},
      {"ai_profile", "dice"}};
  const std::string_view name = formats::describe(kind).name;
  if (icons.contains(name)) return icons.at(name);
  return std::ranges::count(drawings, name, &Drawing::name) > 0 ? name : "table";
}

wxBitmap to_bitmap(const formats::Image& image) {
  wxImage picture(image.width, image.height, false);
  picture.InitAlpha();
  for (std::size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
    std::copy_n(&image.rgba[pixel * 4], 3, picture.GetData() + pixel * 3);
    picture.GetAlpha()[pixel] = image.rgba[pixel * 4 + 3];
  }
  return {picture};
}

}  // namespace sandtable::studio
