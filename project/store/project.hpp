#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "project/edits/edit.hpp"

namespace sandtable::project {

using formats::Change;

struct History {
  std::vector<std::string> labels;  // oldest first
  std::size_t applied = 0;          // the rest can be redone
};

enum class IfExists : std::uint8_t { refuse, replace };

// An open project file, with all its content in memory. Each call that changes it is one durable
// transaction; if it fails, memory and file are as they were. Errors about the file name it.
// Use it from one thread, and give others a copy of content().
class Project {
 public:
  [[nodiscard]] static Result<Project> create(const std::filesystem::path& path,
                                              const Content& content,
                                              IfExists if_exists = IfExists::refuse);
  // Recovers a file left by a crash. A read-only file opens, and refuses edits.
  [[nodiscard]] static Result<Project> open(const std::filesystem::path& path);

  Project(Project&& other) noexcept;
  Project& operator=(Project&& other) noexcept;
  ~Project();

  [[nodiscard]] const std::filesystem::path& path() const;
  [[nodiscard]] const Content& content() const;
  [[nodiscard]] const History& history() const;

  // Each returns all that differs in content(), including what another process has changed since
  // the last call. An edit that changes nothing adds no step.
  [[nodiscard]] Result<Change> apply(const Edit& edit);
  [[nodiscard]] Result<Change> undo();
  [[nodiscard]] Result<Change> redo();
  // Undoes or redoes until this many steps are applied.
  [[nodiscard]] Result<Change> go_to(std::size_t applied);
  // Only takes in what another process has changed. It costs microseconds if nothing has.
  [[nodiscard]] Result<Change> refresh();

  // Copies the project with its history and carries on in the copy. If the old file cannot be
  // read any more, the content is written from memory.
  [[nodiscard]] Result<> save_as(const std::filesystem::path& path,
                                 IfExists if_exists = IfExists::refuse);

  // Notes are for this copy of the project alone, such as view state: they are not in its history,
  // text form or pack. An empty text removes one.
  [[nodiscard]] std::string note(std::string_view key) const;
  [[nodiscard]] Result<> set_note(std::string_view key, std::string_view text);

 private:
  struct Parts;
  explicit Project(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandtable::project
