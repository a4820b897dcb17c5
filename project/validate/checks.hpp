#pragma once

#include <map>

#include "formats/link/link.hpp"
#include "formats/model/import.hpp"
#include "formats/records/fields.hpp"
#include "project/validate/rules.hpp"

// The validator's checks, for the files of this folder.
namespace sandtable::project::checks {

class Report {
 public:
  explicit Report(const Content& content) : content_(content) {}

  [[nodiscard]] const Content& content() const { return content_; }
  // The message is the record's title, a colon and `cause`.
  void add(const Rule& rule, const Record& record, std::string_view cause,
           std::optional<Edit> fix = {});

  std::vector<Finding> findings;

 private:
  const Content& content_;
};

// The parts of each model's file, which are slow to read.
class ModelParts {
 public:
  // Null if the model or its file is missing.
  [[nodiscard]] const formats::ModelSummary* of(const Content& content, RecordId model);

 private:
  std::map<formats::AssetId, formats::ModelSummary> known_;
};

[[nodiscard]] Edit removal(const Record& record);
[[nodiscard]] Edit setting(std::string label, const Record& record, std::string_view field,
                           formats::Value value);
[[nodiscard]] Edit changing(std::string label, const Record& record,
                            std::function<void(Record&)> change);
// "90 s"
[[nodiscard]] std::string time_text(sim::Ticks time);

// A record and all that it owns, each on its own.
void check_records(Report& report, const Record& record);
void check_assets(Report& report, ModelParts& models);
void check_traits(Report& report);
void check_campaign(Report& report);
void check_cutscenes(Report& report, ModelParts& models);
void check_texts(Report& report);
void check_nodes(Report& report, const formats::Mission& mission);

// Of a cue or node that plays `name`, unless it has an imported sound.
void check_built_in(Report& report, const Record& record, std::string_view name, bool music);

class Surveys;
// `terrain` is that of its map, or null if it has none.
void check_mission(Report& report, const formats::Mission& mission,
                   const std::shared_ptr<const sim::Terrain>& terrain, Surveys& surveys);

// These take a mission that links, and what it gives on one difficulty.
void check_sites(Report& report, const formats::Mission& mission,
                 const std::shared_ptr<const sim::Scenario>& scenario);
void check_play(Report& report, const formats::Mission& mission, const formats::Stage& stage,
                Surveys& surveys);
class Flow;
class Prospects;
void check_teams(Report& report, const formats::Mission& mission, const sim::Scenario& scenario,
                 const Flow& flow, const Prospects& prospects);

// The nearest spot to `at` whose ground holds a unit of this type, and that `is_free`.
[[nodiscard]] std::optional<sim::Point> nearest_site(
    const sim::Scenario& scenario, const sim::UnitRules& type, sim::Point at,
    const std::function<bool(sim::Point)>& is_free = nullptr);

}  // namespace sandtable::project::checks
