#pragma once

#include <memory>

#include "formats/base/result.hpp"

namespace sandtable::runtime {

// An OpenGL 3.3 context that needs no display. It is current for as long as it lives.
class HeadlessContext {
 public:
  [[nodiscard]] static Result<std::unique_ptr<HeadlessContext>> open();
  ~HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;

  HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

 private:
  void *display_, *context_;  // EGL's
};

}  // namespace sandtable::runtime
