#include "formats/mods/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/mods/mod_file.hpp"
#include "formats/mods/patch.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_conflicts_told = 20;  // for each mod

struct Candidate : FoundMod {
  Content patch;
  bool visited = false;
  std::set<std::string> rests_on;  // all that it needs, directly or not
};

std::vector<std::uint32_t> version_of(const std::string& text) {
  return parse_version(text).value_or(std::vector<std::uint32_t>());
}

Candidate read_candidate(const fs::path& file, bool asked_for, const ModChoices& choices) {
  Candidate found;
  found.file = file;
  found.manifest.name = file.stem().string();
  if (Result<Content> patch = read_mod(file)) {
    found.patch = *std::move(patch);
    found.manifest = *own_mod(found.patch);
  } else {
    found.fault = patch.error().message;
  }
  const std::string& id = found.manifest.name;
  const auto switched = choices.switched.find(id);
  found.excluded =
      (choices.excludes_all && !asked_for) || std::ranges::count(choices.excluded, id) > 0;
  found.on = !found.excluded &&
             (asked_for ||
              (switched != choices.switched.end() ? switched->second : !found.manifest.disabled));
  return found;
}

// One for each id: a file that was asked for, or else the latest version.
std::vector<Candidate> find_candidates(const ModChoices& choices) {
  std::map<std::string, Candidate> by_id;
  for (const fs::path& folder : choices.folders) {
    std::error_code missing;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, missing), {})) {
      if (lower_case(file.extension().string()) != mod_extension) continue;
      Candidate found = read_candidate(file, false, choices);
      const auto [held, is_new] = by_id.try_emplace(found.manifest.name, found);
      if (!is_new &&
          version_of(found.manifest.version) >= version_of(held->second.manifest.version))
        held->second = std::move(found);
    }
  }
  for (const fs::path& file : choices.files) {
    const Candidate found = read_candidate(file, true, choices);
    by_id[found.manifest.name] = found;
  }
  std::vector<Candidate> all;
  all.reserve(by_id.size());
  for (auto& [id, found] : by_id) all.push_back(std::move(found));
  std::ranges::stable_sort(all, {}, [](const Candidate& mod) { return mod.manifest.order; });
  return all;
}

class Loader {
 public:
  Loader(const Pack& game, const ModChoices& choices)
      : game_{game}, candidates_(find_candidates(choices)) {}

  ModdedGame load() {
    for (Candidate& mod : candidates_) visit(mod);
    return std::move(game_);
  }

 private:
  Candidate* find(const std::string& id) {
    const auto found =
        std::ranges::find(candidates_, id, [](const Candidate& mod) { return mod.manifest.name; });
    return found != candidates_.end() ? &*found : nullptr;
  }

  // NOLINTNEXTLINE(misc-no-recursion): each mod is entered once
  void visit(Candidate& mod) {
    if (std::exchange(mod.visited, true)) return;
    for (const NeededMod& need : mod.manifest.needs) {
      Candidate* needed = find(need.mod);
      if (needed == nullptr) continue;
      visit(*needed);
      mod.rests_on.insert(need.mod);
      mod.rests_on.insert(needed->rests_on.begin(), needed->rests_on.end());
    }
    if (mod.on && mod.fault.empty()) {
      const Result<> laid = check_needs(mod).and_then([&] { return lay(mod); });
      if (!laid) mod.fault = fmt::format("mod '{}': {}", mod.manifest.name, laid.error().message);
    }
    game_.mods.push_back(static_cast<const FoundMod&>(mod));
  }

  Result<> check_needs(const Candidate& mod) {
    if (game_.pack.content.named(Kind::mod, mod.manifest.name) != nullptr)
      return fail("it is part of the game already");
    if (mod.rests_on.contains(mod.manifest.name)) return fail("it needs a mod that needs it");
    for (const auto& [id, least] : mod.manifest.needs) {
      const Mod* loaded = game_.pack.content.named<Mod>(id);
      const Candidate* found = find(id);
      if (loaded == nullptr) {
        return fail("it needs mod '{}', which {}", id,
                    found == nullptr ? "is not installed"
                    : found->on      ? "cannot be used"
                                     : "is off");
      }
      if (version_of(loaded->version) < version_of(least))
        return fail("it needs version {} of mod '{}', which is {}", least, id, loaded->version);
    }
    return {};
  }

  Result<> lay(Candidate& mod) {
    const Content& before = game_.pack.content;
    Content after = before;
    if (Result<> unhidden = check_not_hidden(mod); !unhidden) return unhidden;
    const auto claims = lay_over(after, mod.patch, IfMissing::refuse);
    if (!claims) return failure(claims);
    // With no base, it only says that the mod is there.
    auto manifest = std::make_shared<Mod>(mod.manifest);
    manifest->base = AssetId::none;
    if (Result<> put = after.put(manifest); !put) return put;
    if (Result<> whole = check_references(after, *claims); !whole) return whole;
    for (const Claim& claim : *claims) note_conflict(mod, claim, after);
    game_.pack.content = std::move(after);
    return {};
  }

  [[nodiscard]] Result<> check_not_hidden(const Candidate& mod) const {
    for (const Override* change : mod.patch.all<Override>()) {
      const auto hider = claimed_.find({change->of, std::string(hidden_part)});
      const Record* record = mod.patch.find(change->of);
      if (hider != claimed_.end() && record != nullptr) {
        return fail("it changes {}, which mod '{}' hides", full_title(mod.patch, *record),
                    hider->second);
      }
    }
    return {};
  }

  // Nothing that the mod sets refers to what is not there, and nothing else to what it hides.
  [[nodiscard]] Result<> check_references(const Content& after,
                                          const std::vector<Claim>& claims) const {
    for (const auto& [id, part] : claims) {
      const Record* hidden = part == hidden_part ? game_.pack.content.find(id) : nullptr;
      if (hidden != nullptr && after.is_used(id)) {
        for (const auto& [claim, by] : claimed_) {
          if (broken_reference(after, claim.record) == id) {
            return fail("it hides {}, which mod '{}' uses", full_title(game_.pack.content, *hidden),
                        by);
          }
        }
      }
      const RecordId missing = broken_reference(after, id);
      if (missing == RecordId::none) continue;
      const auto hider = claimed_.find({missing, std::string(hidden_part)});
      return fail("its {} uses something that {}", full_title(after, *after.find(id)),
                  hider != claimed_.end() ? fmt::format("mod '{}' hides", hider->second)
                                          : "this game does not have");
    }
    return {};
  }

  // A translation of what has gone does no harm.
  static RecordId broken_reference(const Content& content, RecordId id) {
    RecordId broken{};
    if (const Record* record = content.find(id)) {
      for_each_value(*record, [&](const Field& field, const Value& value) {
        if (field.type == FieldType::reference && !field.any_kind && value.id() != RecordId::none &&
            content.find(value.id()) == nullptr)
          broken = value.id();
      });
    }
    return broken;
  }

  void note_conflict(Candidate& mod, const Claim& claim, const Content& after) {
    const Content& before = game_.pack.content;
    const Record* record = before.find(claim.record);
    const bool whole = claim.part == added_part || claim.part == hidden_part;
    auto rival = whole ? claimed_.lower_bound({claim.record, {}}) : claimed_.find(claim);
    if (rival != claimed_.end() && rival->first.record == claim.record && record != nullptr &&
        rival->second != mod.manifest.name && !mod.rests_on.contains(rival->second) &&
        mod.conflicts.size() < most_conflicts_told) {
      const Field* field = describe(record->kind).field(claim.part);
      if (field == nullptr || get(*record, *field) != get(*after.find(claim.record), *field)) {
        mod.conflicts.push_back(
            fmt::format("mod '{}' overrules mod '{}' on {}{}", mod.manifest.name, rival->second,
                        full_title(before, *record), whole ? "" : ": " + claim.part));
      }
    }
    claimed_[claim] = mod.manifest.name;
  }

  ModdedGame game_;
  std::vector<Candidate> candidates_;
  std::map<Claim, std::string> claimed_;  // by which mod, last
};

}  // namespace

void ModChoices::exclude(std::string_view ids) {
  excludes_all = trimmed(ids).empty();
  while (!ids.empty()) {
    const std::string_view id = ids.substr(0, ids.find(','));
    excluded.emplace_back(trimmed(id));
    ids.remove_prefix(std::min(ids.size(), id.size() + 1));
  }
}

fs::path mods_folder_of(const fs::path& pack) { return fs::path(pack).replace_extension(".mods"); }

ModdedGame load_mods(const Pack& game, const ModChoices& choices) {
  return Loader(game, choices).load();
}

std::string mods_difference(const std::vector<std::string>& recorded,
                            const std::vector<std::string>& present) {
  if (recorded == present) return {};
  const auto listed = [](const std::vector<std::string>& mods) {
    return mods.empty() ? "no mods" : fmt::format("the mods {}", fmt::join(mods, ", "));
  };
  return fmt::format("it was recorded with {}, and this game has {}", listed(recorded),
                     listed(present));
}

}  // namespace sandtable::formats
