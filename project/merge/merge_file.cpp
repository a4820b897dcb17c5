#include "project/merge/merge_file.hpp"

#include <algorithm>
#include <map>

#include "formats/records/value_text.hpp"
#include "project/merge/merge.hpp"
#include "project/text/record_json.hpp"
#include "project/text/tile_text.hpp"

namespace sandtable::project {
namespace {

using Records = std::map<RecordId, formats::RecordPtr>;
using Texts = std::array<std::string_view, 3>;

constexpr std::array<std::string_view, 3> side_names{"base", "ours", "theirs"};

std::string marked(const std::string& ours, const std::string& theirs) {
  return ours == theirs ? ours
                        : fmt::format("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", ours, theirs);
}

std::string line_of(const Record* record) {
  return record != nullptr ? to_json(*record) + '\n' : "";
}

Result<MergedFile> merge_records(Kind kind, const Texts& texts) {
  const Content none;
  std::array<Records, 3> sides;
  Records every;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const auto read = for_each_json_line(texts.at(side), [&](const Json& line) {
      const auto record = record_from_json(none, kind, {}, line);
      if (record) every[(*record)->id] = sides.at(side)[(*record)->id] = *record;
      return done(record);
    });
    if (!read) return failure(std::string(side_names.at(side)), read);
  }
  MergedFile merged;
  for (const auto& [id, any] : every) {
    const Record *base = sides[0][id].get(), *ours = sides[1][id].get(),
                 *theirs = sides[2][id].get();
    if (ours != nullptr && theirs != nullptr) {
      std::vector<Conflict> conflicts, again;
      const std::string ours_first =
          line_of(merge_record(none, base, *ours, *theirs, {}, conflicts).get());
      merged.text += marked(ours_first, line_of(merge_record(none, base, *ours, *theirs,
                                                             Choices::all(conflicts, true), again)
                                                    .get()));
      for (const Conflict& conflict : conflicts) merged.conflicts.push_back(to_text(conflict));
      continue;
    }
    const Record* left = ours != nullptr ? ours : theirs;
    if (base == nullptr) merged.text += line_of(left);
    if (base == nullptr || left == nullptr || same_record(*base, *left)) continue;
    merged.text += marked(line_of(ours), line_of(theirs));
    merged.conflicts.push_back(full_title(none, *left) +
                               ": one side deleted it and the other changed it");
  }
  return merged;
}

Result<MergedFile> merge_tiles(const Texts& texts) {
  std::array<LooseTile, 3> sides;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    auto tile = read_loose_tile(texts.at(side));
    if (!tile) return failure(std::string(side_names.at(side)), tile);
    sides.at(side) = std::move(*tile);
  }
  auto& [base, ours, theirs] = sides;
  const auto shape = [](const LooseTile& tile) {
    return std::tuple(tile.rows.size(), tile.rows.empty() ? 0 : tile.rows.front().size(),
                      tile.height_rows);
  };
  // A tile that had no file was level at zero and covered in slot zero.
  if (base.rows.empty()) {
    base = ours;
    for (std::vector<std::int32_t>& row : base.rows) std::ranges::fill(row, 0);
    if (theirs.legend.contains(0)) base.legend[0] = theirs.legend[0];
  }
  if (shape(ours) != shape(base) || shape(theirs) != shape(base))
    return MergedFile{marked(loose_tile_text(ours), loose_tile_text(theirs)),
                      {"one side resized the map and the other changed its ground"}};
  adopt_legend(ours, theirs);
  adopt_legend(theirs, base);
  ours.legend = theirs.legend;
  std::size_t contested = 0;
  for (std::size_t z = 0; z < base.rows.size(); ++z) {
    if (ours.rows[z].size() != base.rows[z].size() || theirs.rows[z].size() != base.rows[z].size())
      return fail("its rows are of uneven length");
    for (std::size_t x = 0; x < base.rows[z].size(); ++x) {
      std::int32_t &mine = ours.rows[z][x], &other = theirs.rows[z][x];
      if (mine == base.rows[z][x]) mine = other;
      if (other == base.rows[z][x]) other = mine;
      contested += mine != other ? 1 : 0;
    }
  }
  MergedFile merged{marked(loose_tile_text(ours), loose_tile_text(theirs))};
  if (contested > 0)
    merged.conflicts.push_back(
        fmt::format("both sides changed {} of its heights and surfaces", contested));
  return merged;
}

}  // namespace

Result<MergedFile> merge_file(const std::filesystem::path& path, std::string_view base,
                              std::string_view ours, std::string_view theirs) {
  if (path.extension() == ".tile") return merge_tiles({base, ours, theirs});
  const auto kind = formats::kind_named(path.stem().string());
  if (!kind || path.extension() != ".jsonl") return fail("it is not a file of records or terrain");
  return merge_records(*kind, {base, ours, theirs});
}

}  // namespace sandtable::project
