#include "formats/records/describing.hpp"

namespace sandtable::formats::describing {
namespace {

using Uses = std::vector<Use>;

constexpr Use area{.field = "region", .needed = true};
constexpr Use within{"region", "Within", "Only units in this area count."};
constexpr Use at_least_one{"count", {}, "How many units. Zero means one."};
constexpr Use or_all{"count", {}, "How many units. Zero means all of them."};
constexpr Use until{"deadline", "Until",
                    "It is met this long after it opens. Unset, it is met at victory."};
constexpr Use whose_units{"team", {}, "Whose units, unless a group or a unit is named."};
constexpr Use for_side{"team", {}, "It is for this team and its allies."};
constexpr Use resource{.field = "resource", .needed = true};
constexpr Use variable{.field = "variable", .needed = true};
constexpr Use objective{.field = "objective", .needed = true};
constexpr Use tier{"count", "Tier", "Without a technology, the tier to reach."};

constexpr Use lasting(std::string_view label, std::string_view help, std::int32_t seconds) {
  return {"duration", label, help, sim::seconds(seconds).raw};
}
constexpr Use amount(std::int64_t whole) {
  return {.field = "amount", .initial = whole * sim::one_unit.raw};
}
constexpr Use half(std::string_view label, std::string_view help) {
  return {"share", label, help, sim::unchanged.raw / 2};
}

Uses operator+(Uses first, const Uses& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Uses units() {
  return {{"target_type", "Of type"},
          {"target_class", "Of class"},
          {"target_group", "In group"},
          {"target_unit", "Unit"},
          {"target_build", "Mobile or built"}};
}
Uses any_units() { return Uses{{"target_team", "Of team"}} + units(); }
Uses orders() { return {{"order"}, {"goal"}, {"route"}, {"victim", "At unit"}}; }

class Catalogue {
 public:
  explicit Catalogue(const std::vector<Field>& fields) : fields_(fields) {}

  // Each of the kinds that follow has `first` before its own fields, and `last` after them.
  void begin(std::string_view category, Uses first = {}, Uses last = {}) {
    category_ = category;
    first_ = std::move(first);
    last_ = std::move(last);
  }
  void add(std::string_view label, std::string_view help, const Uses& own = {}) {
    variants_.push_back(variant(fields_, category_, label, help,
                                Uses{{"type"}} + first_ + own + last_ +
                                    Uses{{"links"}, {"frame"}, {"canvas"}, {"position"}}));
  }
  [[nodiscard]] std::vector<Variant> finish() { return std::move(variants_); }

 private:
  const std::vector<Field>& fields_;
  std::string_view category_;
  Uses first_, last_;
  std::vector<Variant> variants_;
};

void add_objectives(Catalogue& kinds) {
  const Use deadline{"deadline"};
  kinds.begin("Objectives", {{"text"}, {"team"}, {"importance"}});
  kinds.add("Destroy", "Destroy enemy units: some, or all that match.",
            Uses{or_all, deadline} + any_units());
  kinds.add("Reach", "Bring units into a region.",
            Uses{area, at_least_one, deadline} + any_units());
  kinds.add("Hold", "Keep units in a region, and enemies out of it, for a time.",
            Uses{area, at_least_one, lasting("Hold for", "Without a break.", 30), deadline} +
                any_units());
  kinds.add("Deny", "Fails once enemies stand in a region.",
            Uses{area, at_least_one, until} + any_units());
  kinds.add("Escort", "Bring some or all of these units to a region; fails once too few are left.",
            Uses{area, or_all, deadline} + any_units());
  kinds.add("Protect", "Fails once some or all of these units are lost.",
            Uses{{"count", "Fails at", "How many losses fail it. Zero means all of them."}, until} +
                any_units());
  kinds.add("Capture", "Capture some or all of these structures.",
            Uses{or_all, deadline} + any_units());
  kinds.add("Survive", "Fails once all of these units are lost.", Uses{until} + any_units());
  kinds.add("Gather", "Hold an amount of a resource.", {resource, amount(1000), deadline});
  kinds.add("Research", "Research a technology, or reach a tier.",
            {{"technology"}, tier, deadline});
  kinds.add("Build", "Have a number of finished units or structures.",
            Uses{at_least_one, deadline} + any_units());
  kinds.add("Eliminate commanders", "Kill every enemy commander.", Uses{deadline} + any_units());
  kinds.add("Scripted", "Only a set_objective node meets it.", {deadline});
}

void add_conditions(Catalogue& kinds) {
  const Uses repeat{{"repeat"}};
  kinds.begin("Time");
  kinds.add("Mission starts", "Fires as the mission starts.");
  kinds.add("Mission time", "The mission is this old.",
            {lasting("At", "From the mission's start.", 60)});
  kinds.add("Timer", "Fires some time after it is started.",
            Uses{lasting("Wait", "From when it is started.", 30)} + repeat);

  kinds.begin("Units", {}, repeat);
  kinds.add("Units enter", "Units stand in a region.",
            Uses{whose_units, area, at_least_one} + units());
  kinds.add("Units leave", "Units have walked out of a region.",
            Uses{whose_units, area, at_least_one} + units());
  kinds.add("Unit count", "Compares the number of living units.",
            Uses{whose_units, {"compare"}, {"count", {}, "How many units.", 1}, within} + units());
  kinds.add("Losses", "Some or all of these units have died.", Uses{whose_units, or_all} + units());
  kinds.add("Health", "Units are below a share of their health.",
            Uses{whose_units, half("Below", "Of their full health."), at_least_one} + units());
  kinds.add("Seen", "A team sees enemy units.",
            Uses{{"team", {}, "Who sees them."}, at_least_one, within} + any_units());
  kinds.add("Captured", "A side has captured structures.",
            Uses{{"team", {}, "Whose side captures."}, at_least_one} + any_units());
  kinds.add("Built", "Units or structures have been made.",
            Uses{whose_units, at_least_one} + units());

  kinds.begin("State", {}, repeat);
  kinds.add("Resources", "Compares a team's stock of a resource.",
            {{"team"}, resource, {"compare"}, amount(1000)});
  kinds.add("Researched", "A team has a technology, or a tier.", {{"team"}, {"technology"}, tier});
  kinds.add("Variable", "Compares a variable.",
            {variable, {"compare"}, {.field = "value", .initial = 1}});
  kinds.add("Objective state", "An objective is in a state.", {objective, {"state"}});
  kinds.begin("State");
  kinds.add("Difficulty", "Compares the match's difficulty.", {{"compare"}, {"difficulty"}});

  kinds.begin("Logic", {}, repeat);
  kinds.add("And", "All of the linked truths hold.");
  kinds.add("Or", "At least one of the linked truths holds.");
  kinds.add("Not", "None of the linked truths holds.");
  kinds.add("Held for", "The linked truths have all held for a time.",
            {lasting("For", "Without a break.", 10)});
}

void add_actions(Catalogue& kinds) {
  kinds.begin("Logic");
  kinds.add("Branch", "Goes one way if the linked truths all hold, and the other if not.");
  kinds.add("Chance", "Goes one way or the other by chance.",
            {half("Chance", "Of the first way.")});
  kinds.begin("Story");
  kinds.add("Message", "Tells a side something.",
            {{.field = "text", .help = "What players read.", .needed = true},
             {"speaker"},
             for_side,
             {"sound", "Voice", "A recording of it."}});

  kinds.begin("Forces");
  kinds.add("Spawn", "Brings new units, once or in waves, and may send them somewhere.",
            Uses{{"team"},
                 {.field = "unit_type", .needed = true},
                 {"count", {}, "How many in the first wave.", 1},
                 area,
                 {"group"},
                 {"waves"},
                 lasting("Interval", "Between waves.", 30),
                 {"value", "Growth", "Each wave is this much larger than the last."}} +
                orders());
  kinds.add("Order", "Gives units an order.",
            Uses{whose_units} + orders() + Uses{within} + units());
  kinds.add("Remove", "Takes units out of the world. They are no loss.",
            Uses{whose_units, within} + units());
  kinds.add("Harm", "Takes a share of units' health.",
            Uses{whose_units, half("Damage", "Of their full health."), within} + units());

  kinds.begin("World");
  kinds.add("Reveal", "Lifts the fog from a region.",
            {for_side, area, {"duration", {}, "Zero is for good."}});
  kinds.add("Grant", "Gives a team a resource, or with less than zero takes it.",
            {{"team"}, resource, amount(100)});
  kinds.begin("Logic");
  kinds.add("Set variable", "Gives a variable a value.",
            {variable, {.field = "value", .initial = 1}});
  kinds.add("Add to variable", "Adds to a variable.", {variable, {.field = "value", .initial = 1}});
  kinds.add("Set objective", "Opens, meets, fails or cancels an objective.",
            {objective, {"state"}});

  kinds.begin("Forces");
  kinds.add(
      "Change owner", "Hands units to another team.",
      Uses{whose_units,
           {.field = "other_team", .label = "To team", .help = "Their new owner.", .needed = true},
           within} +
          units());
  kinds.add("Change side", "A team joins another's side, or leaves for one of its own.",
            {{"team", {}, "The team that turns."},
             {"other_team", "Joins team", "Unset, it is then hostile to all."}});
  const Uses designs{{"team"}, {"unit_type"}, {"technology"}, {"ability"}};
  kinds.add("Unlock", "Lets a team have a type, technology or ability, whatever it needs.",
            designs);
  kinds.add("Forbid", "Keeps a type, technology or ability from a team.", designs);
  kinds.begin("World");
  kinds.add("Change surface", "Lays a surface over a region.",
            {area, {.field = "surface", .needed = true}});
  kinds.begin("Forces");
  kinds.add("AI stance", "Tells a team's AI how to behave, and where.",
            {{"team"}, {"stance"}, {"region", {}, "What it defends or attacks."}});

  kinds.begin("Story");
  kinds.add("Camera", "Turns a side's view to a region.", {for_side, area});
  kinds.add("Music", "Changes the music; with none named, gives it back.",
            {for_side, {"sound"}, {"built_in"}});
  kinds.add("Sound", "Plays a sound.", {for_side, {"sound"}, {"built_in"}});
  kinds.add("Cutscene", "Plays a cutscene.", {{.field = "cutscene", .needed = true}, for_side});
  kinds.add("Win", "Ends the mission: a side wins.", {for_side});
  kinds.add("Lose", "Ends the mission: a side loses.", {for_side});
}

}  // namespace

std::vector<Variant> node_variants(const std::vector<Field>& fields) {
  Catalogue kinds(fields);
  add_objectives(kinds);
  add_conditions(kinds);
  add_actions(kinds);
  return kinds.finish();
}

}  // namespace sandtable::formats::describing
