#include "project/store/sources.hpp"

#include "formats/records/value_text.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;

// A note holds the file's stamp, a line end and its path.
std::string key_of(RecordId model) { return "source " + formats::id_text(model); }

// Empty if the file cannot be found.
std::string stamp_of(const fs::path& file) {
  std::error_code error;
  const auto time = fs::last_write_time(file, error);
  const std::uintmax_t size = fs::file_size(file, error);
  return error ? std::string() : fmt::format("{} {}\n", time.time_since_epoch().count(), size);
}

}  // namespace

Result<> remember_source(Project& project, RecordId model, const fs::path& file) {
  const std::string stamp = stamp_of(file);
  return project.set_note(key_of(model),
                          (stamp.empty() ? "\n" : stamp) + fs::absolute(file).string());
}

std::optional<fs::path> source_of(const Project& project, RecordId model) {
  const std::string note = project.note(key_of(model));
  if (note.empty()) return std::nullopt;
  return note.substr(note.find('\n') + 1);
}

std::vector<RecordId> stale_models(const Project& project) {
  std::vector<RecordId> stale;
  for (const Record* model : project.content().all(Kind::model)) {
    const auto source = source_of(project, model->id);
    if (source && !project.note(key_of(model->id)).starts_with(stamp_of(*source))) {
      stale.push_back(model->id);
    }
  }
  return stale;
}

}  // namespace sandtable::project
