#include "formats/po/po.hpp"

#include <gettext-po.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "formats/base/files.hpp"
#include "formats/base/text.hpp"

namespace sandtable::formats {
namespace {

template <class T, auto Free>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;
using PoFile = Owned<po_file, po_file_free>;
using Messages = Owned<struct po_message_iterator, po_message_iterator_free>;

// The library keeps its state in globals, and only reads and writes files that it opens by name.
class Library {
 public:
  Library() {
    if (!scratch_) throw std::runtime_error("cannot make a temporary file");
    first_error().clear();
  }

  [[nodiscard]] PoFile read(std::string_view text) const {
    if (std::fwrite(text.data(), 1, text.size(), scratch_.get()) != text.size() ||
        std::fflush(scratch_.get()) != 0) {
      throw std::runtime_error("cannot write a temporary file");
    }
    return PoFile(po_file_read(path().c_str(), &handler));
  }
  [[nodiscard]] Result<Bytes> write(const PoFile& file) const {
    po_file_write(file.get(), path().c_str(), &handler);
    return read_file(path());
  }
  static std::string& first_error() {
    static std::string error;
    return error;
  }

 private:
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }
  // It must not return from a fatal error.
  static void report(int severity, po_message_t, const char*, std::size_t line, std::size_t, int,
                     const char* cause) {
    if (severity != PO_SEVERITY_WARNING && first_error().empty()) {
      first_error() =
          line == static_cast<std::size_t>(-1) ? cause : fmt::format("line {}: {}", line, cause);
    }
    if (severity == PO_SEVERITY_FATAL_ERROR) throw std::runtime_error(first_error());
  }
  static void report_pair(int severity, po_message_t message, const char* file, std::size_t line,
                          std::size_t column, int multiline, const char* cause, po_message_t,
                          const char*, std::size_t, std::size_t, int, const char*) {
    report(severity, message, file, line, column, multiline, cause);
  }
  static constexpr po_xerror_handler handler{report, report_pair};

  [[nodiscard]] std::string path() const {
    return fmt::format("/dev/fd/{}", fileno(scratch_.get()));
  }

  std::scoped_lock<std::mutex> lock_{mutex()};
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> scratch_{std::tmpfile(), std::fclose};
};

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

void insert(const Messages& messages, const PoEntry& entry) {
  po_message_t message = po_message_create();
  if (!entry.context.empty()) po_message_set_msgctxt(message, entry.context.c_str());
  po_message_set_msgid(message, entry.source.c_str());
  po_message_set_msgstr(message, entry.text.c_str());
  po_message_set_extracted_comments(message, entry.note.c_str());
  po_message_set_fuzzy(message, entry.fuzzy ? 1 : 0);
  if (!entry.old_source.empty()) po_message_set_prev_msgid(message, entry.old_source.c_str());
  po_message_insert(messages.get(), message);
}

}  // namespace

Result<Bytes> encode_po(const Catalogue& catalogue) try {
  const Library library;
  const PoFile file(po_file_create());
  const Messages messages(po_message_iterator(file.get(), nullptr));
  insert(messages,
         {.text = fmt::format(
              "Project-Id-Version: {}\nLanguage: {}\nMIME-Version: 1.0\n"
              "Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n",
              catalogue.project.substr(0, catalogue.project.find('\n')), catalogue.language)});
  for (const PoEntry& entry : catalogue.entries) insert(messages, entry);
  return library.write(file);
} catch (const std::runtime_error& error) {
  return fail("{}", error.what());
}

Result<Catalogue> decode_po(ByteView bytes) try {
  const Library library;
  const PoFile file = library.read(without_byte_order_mark(as_text(bytes)));
  if (!file || !Library::first_error().empty())
    return fail("not a PO file in UTF-8: {}", Library::first_error());
  Catalogue catalogue;
  if (const char* header = po_file_domain_header(file.get(), nullptr)) {
    const std::unique_ptr<char, void (*)(void*)> language(po_header_field(header, "Language"),
                                                          std::free);
    catalogue.language = text_of(language.get());
  }
  const Messages messages(po_message_iterator(file.get(), nullptr));
  while (po_message_t message = po_next_message(messages.get())) {
    if (po_message_is_obsolete(message) != 0 || *po_message_msgid(message) == '\0') continue;
    catalogue.entries.push_back({.context = text_of(po_message_msgctxt(message)),
                                 .source = po_message_msgid(message),
                                 .text = text_of(po_message_msgstr(message)),
                                 .fuzzy = po_message_is_fuzzy(message) != 0,
                                 .old_source = text_of(po_message_prev_msgid(message))});
  }
  return catalogue;
} catch (const std::runtime_error& error) {
  return fail("not a PO file in UTF-8: {}", error.what());
}

}  // namespace sandtable::formats
