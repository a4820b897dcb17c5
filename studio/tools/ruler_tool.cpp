#include "sim/math/geometry.hpp"
#include "sim/nav/survey.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "studio/tools/tool.hpp"

namespace sandtable::studio {
namespace {

// The navigation for one unit type, built by the first job that needs it and used only by jobs.
struct Navigator {
  Content content;
  RecordId opened{};
  sim::TypeIndex type = 0;
  std::shared_ptr<const sim::Scenario> scenario;
  std::optional<sim::Survey> survey;

  std::optional<sim::RouteTrace> route(sim::Point from, sim::Point to) {
    if (!survey) {
      const Result<formats::Stage> stage = formats::link_stage(content, opened);
      if (!stage) return std::nullopt;
      scenario = stage->scenario;
      const sim::UnitRules& rules = scenario->types[type];
      survey.emplace(*scenario, rules.movement,
                     sim::clearance(rules, scenario->terrain->cell_size));
    }
    return survey->route(from, to);
  }
};

class RulerTool final : public Tool {
 public:
  explicit RulerTool(const Bench& given)
      : Tool(given), subscription_(bench.session.changed.listen([this](const News& news) {
          if (!news.of_content()) return;
          navigator_.reset();
          if (!news.opened && bench.session.map()) measure();
        })) {}
  ~RulerTool() override { bench.worker.cancel(); }

  void press(const Pointer& pointer) override {
    from_ = to_ = bench.terrain().clamped(pointer.at);
    route_.reset();
    verdict_.clear();
  }

  void drag(const Pointer& pointer) override {
    to_ = bench.terrain().clamped(pointer.at);
    measure();
  }

  void settings_changed() override {
    if (bench.settings.traveller != traveller_) measure();
  }

  void decorate(const std::optional<Pointer>& /*pointer*/, Decor& decor) const override {
    if (from_ == to_) return;
    decor.marks.lines.push_back({{from_, to_}, {ink::white, 1.5F, true}});
    if (route_) decor.marks.lines.push_back({route_->points, {ink::selected, 3}});
    for (const sim::Point end : {from_, to_}) {
      decor.marks.circles.push_back({end, bench.reach(end, 4), {ink::white}, ink::selected});
    }
    decor.marks.labels.push_back({to_, reading(), route_ ? ink::selected : ink::white});
  }

  [[nodiscard]] std::string hint() const override {
    return from_ == to_ ? "Drag between two places to measure the way" : reading();
  }

 private:
  [[nodiscard]] std::string reading() const {
    return distance_text(sim::length(to_ - from_).raw) + " direct" + verdict_;
  }

  void measure() {
    traveller_ = bench.settings.traveller;
    const formats::LinkedRules& linked = bench.diorama.rules();
    const auto type = linked.type_index(traveller_);
    if (from_ == to_ || !type || linked.rules.types[*type].speed.raw == 0) return;
    if (!navigator_ || navigator_->type != *type) {
      navigator_ = std::make_shared<Navigator>();
      navigator_->content = bench.session.content();
      navigator_->opened = bench.session.opened();
      navigator_->type = *type;
    }
    bench.worker.run([this, navigator = navigator_, from = from_, to = to_,
                      name = linked.looks.types[*type].name,
                      speed = linked.rules.types[*type].speed]() -> Task {
      return
          [this, name, speed, route = navigator->route(from, to)] { report(route, name, speed); };
    });
  }

  void report(const std::optional<sim::RouteTrace>& route, const std::string& name,
              sim::Speed speed) {
    route_ = route;
    verdict_ = fmt::format("  ·  {} has no route", name);
    if (route) {
      const auto seconds = route->open_ground_millimetres / speed.raw / sim::ticks_per_second;
      verdict_ = fmt::format("  ·  {}: {} in {}:{:02}", name, distance_text(route->millimetres),
                             seconds / 60, seconds % 60);
    }
    bench.changed();
  }

  sim::Point from_, to_;
  RecordId traveller_{};
  std::shared_ptr<Navigator> navigator_;
  std::optional<sim::RouteTrace> route_;
  std::string verdict_;
  Subscription subscription_;
};

}  // namespace

std::unique_ptr<Tool> make_ruler_tool(const Bench& bench) {
  return std::make_unique<RulerTool>(bench);
}

}  // namespace sandtable::studio
