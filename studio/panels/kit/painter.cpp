#include "studio/panels/kit/painter.hpp"

#include <wx/graphics.h>

#include "studio/panels/kit/canvas.hpp"
#include "studio/panels/kit/icons.hpp"

namespace sandtable::studio {

Painter::Painter(Canvas& owner, wxDC* device, const wxRect& shown, std::optional<wxPoint> pointer)
    : canvas(owner), colours(palette()), visible(shown), device_(device), pointer_(pointer) {}

void Painter::fill(const wxRect& area, const wxColour& colour, int radius) {
  if (!draws(area)) return;
  wxGraphicsContext& context = *device_->GetGraphicsContext();
  context.SetPen(wxNullPen);
  context.SetBrush(colour);
  context.DrawRoundedRectangle(area.x, area.y, area.width, area.height, radius);
}

void Painter::outline(const wxRect& area, const wxColour& colour, int radius, int width) {
  if (!draws(area)) return;
  device_->SetPen({colour, width});
  device_->SetBrush(*wxTRANSPARENT_BRUSH);
  device_->DrawRoundedRectangle(area, radius);
}

void Painter::polygon(std::span<const wxPoint> points, const wxColour& colour) {
  if (!device_) return;
  device_->SetPen({colour, 1});
  device_->SetBrush(*wxTRANSPARENT_BRUSH);
  device_->DrawPolygon(static_cast<int>(points.size()), points.data());
}

wxFont Painter::font(Face face) const {
  const wxFont plain = canvas.GetFont();
  switch (face) {
    case Face::strong: return plain.Bold();
    case Face::small: return plain.Scaled(0.88F);
    case Face::heading: return plain.Scaled(0.88F).Bold();
    case Face::title: return plain.Scaled(1.8F).Bold();
    case Face::plain: break;
  }
  return plain;
}

int Painter::width_of(std::string_view text, Face face) const {
  const wxFont measured = font(face);
  int width = 0;
  canvas.GetTextExtent(to_wx(text), &width, nullptr, nullptr, nullptr, &measured);
  return width;
}

void Painter::text(const wxRect& area, std::string_view text, const Ink& ink) {
  if (!draws(area) || text.empty() || area.width <= 0) return;
  device_->SetFont(font(ink.face));
  device_->SetTextForeground(ink.colour);
  wxString line = to_wx(text.substr(0, text.find('\n')));
  if (device_->GetTextExtent(line).x > area.width) {
    line =
        wxControl::Ellipsize(line, *device_, wxELLIPSIZE_END, area.width, wxELLIPSIZE_FLAGS_NONE);
  }
  device_->DrawLabel(line, area, ink.align | wxALIGN_CENTRE_VERTICAL);
}

int Painter::paragraph(wxPoint at, int width, std::string_view text, const Ink& ink) {
  const int line_height = ink.face == Face::small ? 16 : 19;
  int taken = 0;
  while (!text.empty()) {
    const std::size_t most = std::min(text.find('\n'), text.size());
    std::size_t end = most;
    while (width_of(text.substr(0, end), ink.face) > width) {
      const std::size_t space = text.substr(0, end).rfind(' ');
      if (space == std::string_view::npos) break;
      end = space;
    }
    this->text({at.x, at.y + taken, width, line_height}, text.substr(0, end), ink);
    taken += line_height;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return taken;
}

void Painter::icon(const wxRect& area, std::string_view name, const wxColour& colour, int size) {
  if (!draws(area) || name.empty()) return;
  device_->DrawBitmap(studio::icon(name, colour, size, canvas.GetContentScaleFactor()),
                      wxRect(0, 0, size, size).CentreIn(area).GetTopLeft());
}

wxRect Painter::picture(const wxRect& area, const wxBitmap& bitmap) {
  if (!bitmap.IsOk()) return area;
  const double scale =
      std::min(1.0 * area.width / bitmap.GetWidth(), 1.0 * area.height / bitmap.GetHeight());
  const wxRect place = wxRect(bitmap.GetSize() * scale).CentreIn(area);
  if (draws(place)) {
    wxGraphicsContext& context = *device_->GetGraphicsContext();
    context.SetInterpolationQuality(wxINTERPOLATION_GOOD);
    context.DrawBitmap(bitmap, place.x, place.y, place.width, place.height);
  }
  return place;
}

cairo_t* Painter::context() const {
  return device_ ? static_cast<cairo_t*>(device_->GetGraphicsContext()->GetNativeContext())
                 : nullptr;
}

bool Painter::add(Spot spot) {
  const bool pointed_at = spot.enabled && pointer_ && spot.area.Contains(*pointer_);
  spots.push_back(std::move(spot));
  return pointed_at;
}

wxRect take_left(wxRect& area, int width) {
  const wxRect strip(area.x, area.y, width, area.height);
  area.x += width;
  area.width -= width;
  return strip;
}

wxRect take_right(wxRect& area, int width) {
  area.width -= width;
  return {area.x + area.width, area.y, width, area.height};
}

wxRect take_top(wxRect& area, int height) {
  const wxRect strip(area.x, area.y, area.width, height);
  area.y += height;
  area.height -= height;
  return strip;
}

}  // namespace sandtable::studio
