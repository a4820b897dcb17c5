#include "runtime/render/ui.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/base/language.hpp"
#include "formats/fonts/fonts.hpp"

namespace sandtable::runtime {
namespace {

// A font file, and which glyphs to take from it as ImGui's zero-ended pairs of first and last.
struct FontSource {
  std::string file;
  int index = 0;
  std::vector<ImWchar> ranges;
};

std::vector<FontSource> sources_of(formats::Weight weight, const std::set<unsigned>& glyphs) {
  std::vector<FontSource> sources;
  for (const formats::FontFile& font : formats::find_fonts(weight, glyphs)) {
    FontSource source{font.file.string(), font.index};
    if (sources.empty()) source.ranges = {0x20, 0xff};
    for (const unsigned glyph : font.glyphs)
      source.ranges.insert(source.ranges.end(), 2, static_cast<ImWchar>(glyph));
    source.ranges.push_back(0);
    sources.push_back(std::move(source));
  }
  return sources;
}

ImFont* add_font(const std::vector<FontSource>& sources, float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (sources.empty()) return atlas.AddFontDefault();
  ImFont* font = nullptr;
  for (const FontSource& source : sources) {
    ImFontConfig config;
    config.MergeMode = font != nullptr;
    config.FontNo = source.index;
    font = atlas.AddFontFromFileTTF(source.file.c_str(), pixels, &config, source.ranges.data());
  }
  return font;
}

template <class Visit>
void for_each_glyph(std::string_view text, Visit visit) {
  for (const char *at = text.data(), *end = at + text.size(); at < end;) {
    unsigned glyph = 0;
    at += std::max(ImTextCharFromUtf8(&glyph, at, end), 1);
    visit(glyph);
  }
}

}  // namespace

Ui::Ui(float scale) : scale_(scale), context_(ImGui::CreateContext()) {
  activate();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplayFramebufferScale = {scale, scale};
  io.FontGlobalScale = 1 / scale;
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Ui::~Ui() {
  activate();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
}

void Ui::activate() const { ImGui::SetCurrentContext(context_); }

void Ui::need_glyphs(std::string_view text) {
  for_each_glyph(text, [this](unsigned glyph) {
    if (glyph > 0xff) fonts_stale_ |= glyphs_.insert(glyph).second;
  });
}

std::vector<unsigned> Ui::lacking_glyphs(std::string_view text) const {
  std::vector<unsigned> lacking;
  for_each_glyph(text, [&](unsigned glyph) {
    const auto lacks = [glyph](const ImFont* face) {
      return face->FindGlyphNoFallback(static_cast<ImWchar>(glyph)) == nullptr;
    };
    if (glyph >= ' ' && std::ranges::any_of(fonts_, lacks)) lacking.push_back(glyph);
  });
  return lacking;
}

void Ui::build_fonts() {
  ImGui::GetIO().Fonts->Clear();
  const std::vector<FontSource> regular = sources_of(formats::Weight::regular, glyphs_);
  const std::vector<FontSource> bold = sources_of(formats::Weight::bold, glyphs_);
  fonts_ = {add_font(regular, 16 * scale_), add_font(regular, 19 * scale_),
            add_font(bold, 19 * scale_), add_font(bold, 58 * scale_),
            add_font(regular, 28 * scale_)};
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
  ImGui::GetIO().FontDefault = font(Face::body);
  fonts_stale_ = false;
}

void Ui::begin(float width, float height) {
  activate();
  if (std::exchange(language_, spoken()) != spoken()) need_glyphs(all_translations());
  if (fonts_stale_) build_fonts();
  captions_.clear();
  ImGui::GetIO().DisplaySize = {width, height};
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Ui::caption(Pixel at, std::string_view text, Rgba colour) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (text.empty() || std::abs(at.x / screen.x - 0.5F) > 0.6F ||
      std::abs(at.y / screen.y - 0.5F) > 0.6F)
    return;
  const ImFont* face = font(Face::body);
  const float size = face->FontSize / scale_;
  const char *first = text.data(), *last = first + text.size();
  const ImVec2 extent = face->CalcTextSizeA(size, FLT_MAX, 0, first, last);
  const Pixel room{extent.x + 14, extent.y + 4};
  const auto overlaps = [&](const auto& other) {
    return 2 * std::abs(other.first.x - at.x) < other.second.x + room.x &&
           2 * std::abs(other.first.y - at.y) < other.second.y + room.y;
  };
  for (int lifts = 0; std::ranges::any_of(captions_, overlaps); at.y -= room.y / 2) {
    if (++lifts > 4) return;
  }
  captions_.emplace_back(at, room);
  const ImVec2 corner(std::round(at.x - extent.x / 2), std::round(at.y - extent.y / 2));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({corner.x - 6, corner.y - 1},
                     {corner.x + extent.x + 6, corner.y + extent.y + 2}, IM_COL32(16, 21, 27, 190),
                     4);
  list.AddText(face, size, corner, IM_COL32(colour.red, colour.green, colour.blue, colour.alpha),
               first, last);
}

void Ui::headline(Pixel at, const std::string& text) const {
  const ImFont* face = font(Face::banner);
  ImGui::GetBackgroundDrawList()->AddText(face, face->FontSize / scale_, {at.x, at.y},
                                          IM_COL32_WHITE, text.c_str());
}

void Ui::end_unseen() const {
  activate();
  ImGui::EndFrame();
}

void Ui::end() const {
  activate();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace sandtable::runtime
