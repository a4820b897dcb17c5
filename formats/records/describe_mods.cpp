#include "formats/records/describing.hpp"
#include "formats/records/mod_records.hpp"

namespace sandtable::formats::describing {
namespace {

KindInfo mod() {
  return kind<Mod>({
      .name = "mod",
      .label = "Mod",
      .plural = "Mods",
      .help = "The manifest of a project that changes another game. Its name is the mod's id.",
      .limit = 256,
      .fields = {field<&Mod::base>({.name = "base",
                                    .help = "The pack that it changes, named by its hash.",
                                    .access = Access::hidden}),
                 field<&Mod::title>("title", "What players read. Empty shows its id."),
                 field<&Mod::description>(
                     {.name = "description", .help = "What it changes.", .long_text = true}),
                 field<&Mod::version>("version", "Numbers with dots between them, such as 1.2."),
                 list<&Mod::needs>("needs", "Mods that it cannot do without. They load before it.",
                                   64,
                                   {field<&NeededMod::mod>("mod", "Its id."),
                                    field<&NeededMod::version>(
                                        "version", "The least that will do. Empty is any.")}),
                 field<&Mod::order>("order", "Lower loads first, so higher has the last word.",
                                    -1000, 1000),
                 field<&Mod::disabled>("disabled", "It is off until a player turns it on.")},
  });
}

KindInfo overriding() {
  return kind<Override>({
      .name = "override",
      .label = "Override",
      .plural = "Overrides",
      .help = "What a mod does to a record of its base. Only stored mods have these; they follow "
              "from the edits.",
      .needs_name = false,
      .limit = 16'000'000,
      .fields = {field<&Override::of>({.name = "of",
                                       .help = "The inherited record.",
                                       .access = Access::fixed,
                                       .any_kind = true}),
                 field<&Override::part>(
                     {.name = "part",
                      .help = "A field, `name`, `tile N`, `hidden`, or empty for no change.",
                      .access = Access::fixed})},
  });
}

}  // namespace

std::vector<KindInfo> mod_kinds() { return {mod(), overriding()}; }

}  // namespace sandtable::formats::describing
