#pragma once

#include <GL/glew.h>

#include <glm/mat4x4.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/base/result.hpp"

// Owners of OpenGL objects. Each is made and used with its context current, and destroyed with
// that context or none.
namespace sandtable::runtime {

// Call once a context is current. Fails unless it offers OpenGL 3.3.
[[nodiscard]] Result<> load_opengl();
// Whether the processor is doing the drawing, as with Mesa's llvmpipe.
[[nodiscard]] bool is_software_opengl();

enum class GlKind : std::uint8_t {
  buffer,
  texture,
  vertex_array,
  framebuffer,
  renderbuffer,
  program
};

class GlObject {
 public:
  explicit GlObject(GlKind kind);
  GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&&) = delete;
  ~GlObject();

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GlKind kind_;
  GLuint name_ = 0;
};

class Buffer {
 public:
  void bind(GLenum target) const { glBindBuffer(target, object_.name()); }

  template <class T>
  void fill(GLenum target, std::span<const T> items, GLenum usage = GL_STATIC_DRAW) const {
    bind(target);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
  }

 private:
  GlObject object_{GlKind::buffer};
};

class VertexArray {
 public:
  void bind() const { glBindVertexArray(object_.name()); }

 private:
  GlObject object_{GlKind::vertex_array};
};

enum class Stored : std::uint8_t { floats, byte_fractions, bytes };

// Points an attribute of the bound vertex array into the bound buffer.
void set_attribute(GLuint location, GLint size, Stored stored, std::size_t stride,
                   std::size_t offset, bool per_instance = false);

enum class Texels : std::uint8_t { rgba8, red8, rgba_half, rgba_float, depth };
enum class Sampling : std::uint8_t { nearest, linear, mipmapped };

class Texture {
 public:
  // `pixels` may be null.
  Texture(Texels texels, int width, int height, const void* pixels, Sampling sampling,
          bool repeats = false);

  void bind(int unit) const;
  void update(int x, int y, int width, int height, const void* pixels) const;
  [[nodiscard]] GLuint name() const { return object_.name(); }

 private:
  GlObject object_{GlKind::texture};
  Texels texels_;
};

class Program {
 public:
  // Builds shaders/NAME.vert and .frag, with each of `switches` defined. Software OpenGL runs both
  // sides of every branch, so a shader leaves out what it does not need instead of skipping it.
  explicit Program(std::string_view name, const std::vector<std::string_view>& switches = {});

  void use() const { glUseProgram(object_.name()); }
  // These act on the program in use, and pass over a uniform that it lacks.
  void set(const char* uniform, int value) const;
  void set(const char* uniform, float value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, glm::vec4 value) const;
  void set(const char* uniform, const glm::mat4& value) const;
  void set(const char* uniform, std::span<const glm::vec4> values) const;

 private:
  [[nodiscard]] GLint location(const char* uniform) const;

  GlObject object_{GlKind::program};
};

// A picture with depth and stencil, to be drawn into and then read.
class RenderTarget {
 public:
  RenderTarget(int width, int height, bool smooth = true, Texels texels = Texels::rgba8);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  void bind() const;
  // Brings what was drawn into `picture()`, and into `depths()` if asked, and binds it for reading.
  void resolve(bool depths_too = false) const;
  [[nodiscard]] const Texture& picture() const { return picture_; }
  [[nodiscard]] const Texture& depths() const { return depths_; }

 private:
  struct Samples {
    Samples();

    GlObject colour{GlKind::renderbuffer}, depth{GlKind::renderbuffer};
    GlObject framebuffer{GlKind::framebuffer};
  };

  glm::ivec2 size_;
  Texture picture_, depths_;
  GlObject resolved_{GlKind::framebuffer};
  std::optional<Samples> samples_;
};

}  // namespace sandtable::runtime
