#include "runtime/render/headless_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "runtime/render/gl.hpp"

namespace sandtable::runtime {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::open() {
  constexpr std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  const bool ready = eglInitialize(display, nullptr, nullptr) == EGL_TRUE &&
                     eglBindAPI(EGL_OPENGL_API) == EGL_TRUE;
  EGLContext context = ready ? eglCreateContext(display, nullptr, nullptr, wanted.data()) : nullptr;
  if (context == nullptr) {
    return fail(
        "pictures need OpenGL 3.3 through EGL, which is not available; on Debian, install "
        "libegl-mesa0 and libgl1-mesa-dri");
  }
  auto owner = std::make_unique<HeadlessContext>(display, context);
  eglMakeCurrent(display, nullptr, nullptr, context);
  if (const Result<> loaded = load_opengl(); !loaded) return failure(loaded);
  return owner;
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, nullptr, nullptr, nullptr);
  eglDestroyContext(display_, context_);
}

}  // namespace sandtable::runtime
