#include "project/templates/baked.hpp"

// The assembler takes in each pack as it is; a string literal of megabytes compiles for minutes.
#define SANDTABLE_EMBED(name)                                                         \
  asm(".pushsection .rodata\n" #name "_begin: .incbin \"" #name ".template\"\n" #name \
      "_end:\n.popsection");                                                          \
  extern "C" const char name##_begin[], name##_end[]

SANDTABLE_EMBED(blank);
SANDTABLE_EMBED(modern);
SANDTABLE_EMBED(bocage);
SANDTABLE_EMBED(antiquity);

namespace sandtable::project {

std::string_view baked_template(std::string_view name) {
  if (name == "modern") return {modern_begin, modern_end};
  if (name == "bocage") return {bocage_begin, bocage_end};
  if (name == "antiquity") return {antiquity_begin, antiquity_end};
  return {blank_begin, blank_end};
}

}  // namespace sandtable::project
