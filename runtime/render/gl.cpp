#include "runtime/render/gl.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdio>
#include <string>

namespace sandtable::runtime {
namespace {

struct ShaderFile {
  std::string_view name, source;
};

constexpr auto shader_files = std::to_array<ShaderFile>({
#include "shaders.inc"
});

std::string_view shader_source(std::string_view name) {
  const auto* found = std::ranges::find(shader_files, name, &ShaderFile::name);
  assert(found != shader_files.end());
  return found->source;
}

std::string_view gl_text(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "none";
}

void attach_shader(GLuint program, GLenum stage, const std::string& file,
                   std::string_view defines) {
  const std::string source = fmt::format("#version 330 core\n{}{}\n#line 1\n{}", defines,
                                         shader_source("common.glsl"), shader_source(file));
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    fmt::print(stderr, "The graphics driver refused shaders/{}: {}\n", file, log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

struct TexelFormat {
  GLint internal;
  GLenum channels, type;
};

TexelFormat format_of(Texels texels) {
  if (texels == Texels::red8) return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
  if (texels == Texels::rgba_half) return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
  if (texels == Texels::depth) return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
  if (texels == Texels::rgba_float) return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

}  // namespace

Result<> load_opengl() {
  glewExperimental = GL_TRUE;
  // Under EGL, GLEW loads every function and then finds no X display.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || !GLEW_VERSION_3_3) {
    return fail("OpenGL 3.3 is needed, but the graphics driver offers {}", gl_text(GL_VERSION));
  }
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  return {};
}

bool is_software_opengl() {
  const std::string_view renderer = gl_text(GL_RENDERER);
  return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

GlObject::GlObject(GlKind kind) : kind_(kind) {
  switch (kind_) {
    case GlKind::buffer: glGenBuffers(1, &name_); break;
    case GlKind::texture: glGenTextures(1, &name_); break;
    case GlKind::vertex_array: glGenVertexArrays(1, &name_); break;
    case GlKind::framebuffer: glGenFramebuffers(1, &name_); break;
    case GlKind::renderbuffer: glGenRenderbuffers(1, &name_); break;
    case GlKind::program: name_ = glCreateProgram(); break;
  }
}

GlObject::~GlObject() {
  switch (kind_) {
    case GlKind::buffer: glDeleteBuffers(1, &name_); break;
    case GlKind::texture: glDeleteTextures(1, &name_); break;
    case GlKind::vertex_array: glDeleteVertexArrays(1, &name_); break;
    case GlKind::framebuffer: glDeleteFramebuffers(1, &name_); break;
    case GlKind::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
    case GlKind::program: glDeleteProgram(name_); break;
  }
}

void set_attribute(GLuint location, GLint size, Stored stored, std::size_t stride,
                   std::size_t offset, bool per_instance) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, stored == Stored::floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                        stored == Stored::byte_fractions ? GL_TRUE : GL_FALSE,
                        static_cast<GLsizei>(stride), reinterpret_cast<const void*>(offset));
  glVertexAttribDivisor(location, per_instance ? 1 : 0);
}

Texture::Texture(Texels texels, int width, int height, const void* pixels, Sampling sampling,
                 bool repeats)
    : texels_(texels) {
  bind(0);
  const TexelFormat format = format_of(texels);
  glTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.channels, format.type,
               pixels);
  const GLint filter = sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR;
  // Blending between two mipmaps would double the cost of a lookup in software.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  sampling == Sampling::mipmapped ? GL_LINEAR_MIPMAP_NEAREST : filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    glTexParameteri(GL_TEXTURE_2D, axis, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  }
  if (sampling == Sampling::mipmapped) glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, object_.name());
}

void Texture::update(int x, int y, int width, int height, const void* pixels) const {
  bind(0);
  const TexelFormat format = format_of(texels_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, format.channels, format.type, pixels);
}

Program::Program(std::string_view name, const std::vector<std::string_view>& switches) {
  std::string defines;
  for (const std::string_view word : switches) defines += fmt::format("#define {}\n", word);
  attach_shader(object_.name(), GL_VERTEX_SHADER, fmt::format("{}.vert", name), defines);
  attach_shader(object_.name(), GL_FRAGMENT_SHADER, fmt::format("{}.frag", name), defines);
  glLinkProgram(object_.name());
}

GLint Program::location(const char* uniform) const {
  return glGetUniformLocation(object_.name(), uniform);
}
void Program::set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
void Program::set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }
void Program::set(const char* uniform, glm::vec2 value) const {
  glUniform2fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, glm::vec3 value) const {
  glUniform3fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, glm::vec4 value) const {
  glUniform4fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
  glUniform4fv(location(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

RenderTarget::Samples::Samples() = default;

RenderTarget::RenderTarget(int width, int height, bool smooth, Texels texels)
    : size_(width, height),
      picture_(texels, width, height, nullptr, Sampling::linear),
      depths_(Texels::depth, width, height, nullptr, Sampling::nearest) {
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_.name(), 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depths_.name(),
                         0);
  if (!smooth) return;
  glBindFramebuffer(GL_FRAMEBUFFER, samples_.emplace().framebuffer.name());
  const auto attach = [&](const GlObject& buffer, Texels kind, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    // Four is the least that OpenGL 3.3 guarantees.
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format_of(kind).internal, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
  };
  attach(samples_->colour, texels, GL_COLOR_ATTACHMENT0);
  attach(samples_->depth, Texels::depth, GL_DEPTH_STENCIL_ATTACHMENT);
}

void RenderTarget::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, (samples_ ? samples_->framebuffer : resolved_).name());
  glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::resolve(bool depths_too) const {
  if (samples_) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, samples_->framebuffer.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                      GL_COLOR_BUFFER_BIT | (depths_too ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
}

}  // namespace sandtable::runtime
