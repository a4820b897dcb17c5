#include <fmt/format.h>

#include "formats/records/built_in_sounds.hpp"
#include "formats/records/value_text.hpp"
#include "project/validate/checks.hpp"

namespace sandtable::project::checks {

void check_built_in(Report& report, const Record& record, std::string_view name, bool music) {
  if (formats::trimmed(name).empty() || formats::effect_named(name) || formats::piece_named(name))
    return;
  const std::string known =
      music ? fmt::format("a motif ({}), an idiom ({}), or an idiom and a motif",
                          fmt::join(formats::motif_names, ", "),
                          fmt::join(formats::idiom_names, ", "))
            : fmt::format("one of {}", fmt::join(formats::effect_names, ", "));
  report.add(rule::unknown_sound, record,
             fmt::format("built_in: '{}' is not built in; name {}", name, known),
             setting("Clear the name", record, "built_in", std::string()));
}

}  // namespace sandtable::project::checks
