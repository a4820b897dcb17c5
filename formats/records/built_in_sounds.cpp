#include "formats/records/built_in_sounds.hpp"

#include <algorithm>

namespace sandtable::formats {
namespace {

template <class Index, class Names>
std::optional<Index> index_in(const Names& names, std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  return found != names.end() ? std::optional(static_cast<Index>(found - names.begin()))
                              : std::nullopt;
}

}  // namespace

std::optional<PieceName> piece_named(std::string_view name) {
  const std::size_t space = name.find(' ');
  const auto idiom = index_in<Idiom>(idiom_names, name.substr(0, space));
  if (idiom && space == std::string_view::npos) return PieceName{idiom};
  const auto motif = index_in<Motif>(motif_names, idiom ? name.substr(space + 1) : name);
  return motif ? std::optional(PieceName{idiom, *motif}) : std::nullopt;
}

std::optional<std::size_t> effect_named(std::string_view name) {
  return index_in<std::size_t>(effect_names, name);
}

}  // namespace sandtable::formats
