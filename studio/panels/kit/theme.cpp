#include "studio/panels/kit/theme.hpp"

#include <gtk/gtk.h>

namespace sandtable::studio {
namespace {

// Makes GTK's own controls compact, and colours them like the ones that are drawn here.
constexpr std::string_view style = R"(
* { font-family: "Noto Sans"; font-size: 9.5pt; }
window, dialog, .background { background-color: @panel; color: @text; }
menubar { background-color: @chrome; color: @text; box-shadow: none; }
menubar > menuitem:hover { box-shadow: inset 0 -2px @accent; color: @text; }
menu { background-color: @panel; border: 1px solid @line; }
menu menuitem:hover { background-color: @chosen; color: @text; }
entry { min-height: 24px; padding: 0 6px; border-radius: 4px; border-color: @line;
        background-color: @well; color: @text; box-shadow: none; }
entry:focus { border-color: @accent; }
selection, row:selected, treeview:selected { background-color: @chosen; color: @text; }
button { min-height: 22px; padding: 2px 10px; border-radius: 4px; border-color: @line;
         background-image: none; background-color: @control; color: @text;
         box-shadow: none; text-shadow: none; }
button:hover { background-color: @hover; }
button.default { background-color: @accent; border-color: @accent; color: @on_accent; }
button:disabled { background-color: @panel; border-color: @line; color: @faint; }
check:checked { background-image: none; background-color: @accent; border-color: @accent;
                color: @on_accent; }
scrollbar { background-color: @panel; border: none; }
)";

std::string style_sheet(const Palette& colours) {
  std::string sheet;
  for (const auto& [name, colour] :
       std::initializer_list<std::pair<const char*, wxColour>>{{"chrome", colours.chrome},
                                                               {"panel", colours.panel},
                                                               {"well", colours.well},
                                                               {"control", colours.control},
                                                               {"hover", colours.hover},
                                                               {"line", colours.line},
                                                               {"text", colours.text},
                                                               {"faint", colours.faint},
                                                               {"accent", colours.accent},
                                                               {"on_accent", colours.on_accent},
                                                               {"chosen", colours.chosen}}) {
    sheet +=
        fmt::format("@define-color {} {};\n", name, from_wx(colour.GetAsString(wxC2S_HTML_SYNTAX)));
  }
  return sheet.append(style);
}

constexpr const char* prefer_dark = "gtk-application-prefer-dark-theme";

}  // namespace

const Palette& palette_of(bool dark) {
  static const Palette night{"#17191d", "#22252b", "#181a1f", "#30343c", "#3b404a",
                             "#3a3e47", "#e3e5e9", "#9ba1ac", "#646a75", "#e8ae4a",
                             "#20190b", "#4a402c", "#62c07c", "#e8ae4a", "#f2776b"};
  static const Palette day{"#dfdedb", "#f5f4f2", "#ffffff", "#e6e4e0", "#d8d5cf",
                           "#c9c6c0", "#23252a", "#62666e", "#a3a5aa", "#a8650a",
                           "#ffffff", "#f3dfb8", "#25823f", "#a8650a", "#c0362a"};
  return dark ? night : day;
}

const Palette& palette() {
  gboolean dark = FALSE;
  g_object_get(gtk_settings_get_default(), prefer_dark, &dark, nullptr);
  return palette_of(dark != FALSE);
}

void use_theme(std::string_view name) {
  // These two are made before the first change hides what the desktop chose.
  static const bool desktop_is_dark = wxSystemSettings::GetAppearance().IsDark();
  static GtkCssProvider* const provider = gtk_css_provider_new();
  const bool dark = name == "dark" || (name != "light" && desktop_is_dark);
  gtk_css_provider_load_from_data(provider, style_sheet(palette_of(dark)).c_str(), -1, nullptr);
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(provider),
                                            GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_set(gtk_settings_get_default(), "gtk-theme-name", "Adwaita", prefer_dark,
               static_cast<gboolean>(dark), nullptr);
  // wxWidgets drops its cached colours and tells its windows on this signal alone.
  g_object_notify(G_OBJECT(gtk_settings_get_default()), "gtk-theme-name");
}

}  // namespace sandtable::studio
