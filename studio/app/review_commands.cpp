#include "studio/app/command_list.hpp"
#include "studio/panels/review/merging.hpp"
#include "studio/panels/review/review.hpp"

namespace sandtable::studio {

void add_review_commands(Studio& studio) {
  Workbench& bench = studio.workbench;
  Commands& commands = studio.commands;
  const auto with = [&](void (*action)(Studio&)) { return [&studio, action] { action(studio); }; };
  const auto playing = [&] { return bench.playing(); };
  const auto editing = [&] { return !bench.playing(); };
  const auto stepping = [&](sim::Ticks by) {
    return [&bench, by] {
      const runtime::Match& match = *bench.view().match();
      bench.seek(match.timeline().seeking.value_or(match.now().frame->tick) + by);
    };
  };
  commands.add(
      {"time.start", "Rewind to the start", "rewind", "", [&] { bench.seek({}); }, playing});
  commands.add({"time.back", "One tick back", "step_back", "Ctrl+,", stepping({-1}), playing});
  commands.add({"time.on", "One tick on", "step_on", "Ctrl+.", stepping({1}), playing});
  commands.add(
      {"time.take_over", "Take over from here", "select", "", [&] { bench.take_over(); }, playing});

  commands.add({"review.note", "Pin a review note…", "line_said", "F7", with(pin_note), playing});
  commands.add({"review.import", "Import a review note…", "import", "", with(choose_note)});
  commands.add({"review.keep", "Keep this run as a test", "check", "",
                [&] { keep_run(studio, studio.session.opened(), *bench.replay()); },
                [&] { return bench.playing() || bench.resumable(); }});

  commands.add(
      {"folder.link", "Link to a text folder…", "open", "", with(choose_folder_to_link), editing});
  commands.add({"folder.unlink", "Unlink the text folder", "", "", with(unlink_folder),
                [&] { return is_linked(studio); }});
  commands.add({"folder.compare", "Compare with…", "search", "", with(compare_with)});
  commands.add({"folder.merge", "Merge…", "import", "", with(merge_with), editing});
}

}  // namespace sandtable::studio
