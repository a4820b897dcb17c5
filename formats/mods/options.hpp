#pragma once

#include "formats/mods/loading.hpp"

namespace sandtable::formats {

// Gives a CLI11 command the options that choose mods.
void add_mod_options(auto& command, ModChoices& choices) {
  command
      .template add_option_function<std::vector<std::string>>(
          "--mod",
          [&choices](const auto& files) { choices.files.assign(files.begin(), files.end()); },
          "Also load this .stmod file")
      ->allow_extra_args(false)
      ->option_text("FILE");
  command
      .template add_option_function<std::string>(
          "--exclude-mods", [&choices](const std::string& ids) { choices.exclude(ids); },
          "Leave out these mods; alone, all that are installed")
      ->expected(0, 1)
      ->option_text("[ID,ID...]");
}

}  // namespace sandtable::formats
