#include "tests/authoring/authoring.hpp"

#include <algorithm>
#include <fstream>

#include "formats/base/files.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/script.hpp"
#include "project/templates/templates.hpp"
#include "project/text/text_folder.hpp"
#include "sim/math/random.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {

namespace fs = std::filesystem;
using formats::Kind;

project::Edit script_edit(std::string script, const fs::path& folder) {
  std::ranges::replace(script, '\'', '"');
  return {"Script", [script = std::move(script), folder](Content& content) {
            return project::done(project::apply_script(content, script, folder));
          }};
}

Content edited(Content content, const std::string& script) {
  must(script_edit(script).change(content));
  return content;
}

std::string refusal(Content content, const std::string& script) {
  return error_of(script_edit(script).change(content));
}

Content blank() { return must(project::load_template("blank")); }

Content arena(int width, int depth) {
  return edited(blank(), fmt::format(R"(
{{'op':'add','kind':'map','name':'plain','fields':{{'cells':[{},{}]}}}})",
                                     width, depth) +
                             R"(
{'op':'art','art':'broadleaf','name':'oak'}
{'op':'add','kind':'unit_type','name':'tank','fields':{'speed':8,'radius':2,'movement':'tracked','weapons':[{'range':40}]}}
{'op':'add','kind':'mission','name':'clash','fields':{'map':'plain','teams':[{'control':'player'},{}]}})");
}

const formats::Record& named(const Content& content, Kind kind, std::string_view name) {
  const std::optional<Kind> owner = describe(kind).owner;
  return *must(look_up(content, kind, name,
                       owner ? named(content, *owner, owner == Kind::map ? "plain" : "clash").id
                             : formats::RecordId::none));
}

std::string random_edit(std::uint64_t seed, sim::Point extent) {
  // Each capital stands for a fresh random value.
  constexpr auto patterns = std::to_array<std::string_view>({
      "{'op':'raise','map':'plain','at':P,'radius':R,'by':3}",
      "{'op':'brush','map':'plain','tool':'B','path':[P,P],'radius':R}",
      "{'op':'brush','map':'plain','tool':'terrace','height':2,'at':P,'radius':R}",
      "{'op':'ramp','map':'plain','points':[P,P]}",
      "{'op':'road','map':'plain','points':[P,P,P]}",
      "{'op':'river','map':'plain','points':[P,P,P]}",
      "{'op':'water','map':'plain','level':-0.R}",
      "{'op':'paint','map':'plain','at':P,'radius':R,'surface':'S'}",
      "{'op':'paint','map':'plain','rect':[X,Z,X,Z],'surface':'S'}",
      "{'op':'fill','map':'plain','at':P,'surface':'S'}",
      "{'op':'replace','map':'plain','from':'S','surface':'S'}",
      "{'op':'paint_rules','map':'plain','rules':[{'surface':'S','cover':R,'patch_size':R}]}",
      "{'op':'scatter','map':'plain','models':'oak','at':P,'radius':R}",
      "{'op':'scenery','map':'plain','model':'oak','at':P,'facing':R}",
      "{'op':'start','map':'plain','team':T,'at':P}",
      "{'op':'place','mission':'clash','type':'tank','team':T,'at':P,'facing':R}",
      "{'op':'place','mission':'clash','type':'tank','team':T,'at':P,'count':3,'group':'N'}",
      "{'op':'region','mission':'clash','name':'N','at':P,'radius':R}",
      "{'op':'route','mission':'clash','name':'N','points':[P,P]}",
      "{'op':'objective','mission':'clash','name':'N','type':'reach_area','at':P}",
      "{'op':'node','mission':'clash','type':'spawn','unit_type':'tank','at':P,'after':'N'}",
      "{'op':'link','mission':'clash','name':'N','after':'N'}",
      "{'op':'pattern','mission':'clash','type':'ambush','name':'N','at':P}",
      "{'op':'layout','mission':'clash'}",
      "{'op':'translate','language':'de','source':'N','text':'N'}",
      "{'op':'move','mission':'clash','select':{'rect':[X,Z,X,Z]},'to':P}",
      "{'op':'move','mission':'clash','select':'N','by':[R,-R]}",
      "{'op':'rotate','mission':'clash','select':{'rect':[X,Z,X,Z]},'by':R}",
      "{'op':'snap','mission':'clash','select':{'rect':[X,Z,X,Z]}}",
      "{'op':'align','mission':'clash','select':{'rect':[X,Z,X,Z]},'to':'row'}",
      "{'op':'copy','mission':'clash','select':'N','to':P}",
      "{'op':'group','mission':'clash','select':{'rect':[X,Z,X,Z]},'name':'N'}",
      "{'op':'set','mission':'clash','select':{'rect':[X,Z,X,Z]},'fields':{'team':T}}",
      "{'op':'delete','mission':'clash','select':{'rect':[X,Z,X,Z]}}",
      "{'op':'delete','map':'plain','select':{'rect':[X,Z,X,Z]}}",
      "{'op':'delete','mission':'clash','select':'N'}",
      "{'op':'set','kind':'unit_type','name':'tank','fields':{'health':R,'speed':R.R}}",
      "{'op':'duplicate','kind':'K','name':'tank','to':'N'}",
      "{'op':'add','kind':'K','name':'N'}",
      "{'op':'rename','kind':'K','name':'N','to':'N'}",
      "{'op':'delete','kind':'K','name':'N'}",
  });
  auto draw = [&, draws = 0](std::size_t bound) mutable {
    return sim::below(sim::random_bits(seed, ++draws), static_cast<std::int32_t>(bound));
  };
  const auto one_of = [&](std::initializer_list<const char*> words) {
    return std::data(words)[draw(words.size())];
  };
  // One place in four lies on an axis.
  const auto along = [&](sim::Length side) {
    return number_text(formats::Unit::metres, draw(4) == 0 ? side.raw / 2 : draw(side.raw));
  };
  std::string line;
  for (const char letter : patterns[draw(patterns.size())]) {
    switch (letter) {
      case 'P':
        line += '[' + along(extent.x);
        line += ',' + along(extent.z) + ']';
        break;
      case 'X': line += along(extent.x); break;
      case 'Z': line += along(extent.z); break;
      case 'R': line += std::to_string(5 + draw(30)); break;
      case 'T': line += std::to_string(draw(2)); break;
      case 'N': line += one_of({"ash", "elm", "fir", "yew", "Χάρτης"}); break;
      case 'K': line += one_of({"unit_type", "surface", "faction", "map", "mission"}); break;
      case 'S': line += one_of({"grass", "mud", "forest", "deep_water"}); break;
      case 'B': line += one_of({"raise", "lower", "smooth", "flatten", "noise", "erode"}); break;
      default: line += letter;
    }
  }
  return line;
}

void PrintTo(const Files& files, std::ostream* stream) {
  for (const auto& [name, text] : files) {
    *stream << fmt::format("\n{} {:016x}", name, formats::hash_of(formats::as_bytes(text)));
  }
}

Files files_in(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_text(entry);
  }
  return files;
}

Files text_export(const Content& content) {
  const TempFolder folder;
  must(project::write_text_folder(content, folder.path()));
  return files_in(folder.path());
}

std::string wav_file(std::uint32_t seconds) {
  constexpr std::uint32_t rate = 8000, pcm_mono = 0x10001, one_byte_eight_bits = 0x80001;
  const auto words = [](std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const std::uint32_t number : numbers) {
      for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(number >> shift);
    }
    return bytes;
  };
  std::string samples(seconds * rate, 0);
  for (std::size_t index = 0; index < samples.size(); ++index)
    samples[index] = static_cast<char>(index * 8);
  return "RIFF" + words({36 + seconds * rate}) + "WAVEfmt " +
         words({16, pcm_mono, rate, rate, one_byte_eight_bits}) + "data" + words({seconds * rate}) +
         samples;
}

std::string read_text(const fs::path& file) {
  return std::string(formats::as_text(must(formats::read_file(file))));
}

void write_text(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
}

}  // namespace sandtable::tests
