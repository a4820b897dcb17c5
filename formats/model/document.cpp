#include "formats/model/document.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/base/files.hpp"
#include "formats/model/codecs.hpp"
#include "formats/model/glb.hpp"
#include "formats/model/model.hpp"
#include "formats/model/refusal.hpp"

namespace sandtable::formats {
namespace {

using Json = nlohmann::json;
namespace fs = std::filesystem;

constexpr int nesting_limit = 64;
constexpr const char* draco_extension = "KHR_draco_mesh_compression";
constexpr const char* meshopt_extension = "EXT_meshopt_compression";

Json parse(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > nesting_limit) refuse("its JSON is nested more than {} deep", nesting_limit);
    return true;
  };
  Json root;
  try {
    root = Json::parse(text, limit_depth);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) refuse("the file is truncated: its JSON stops short");
    refuse("not a glTF model: it is neither GLB nor valid JSON (see byte {})", error.byte);
  }
  if (!root.contains("asset")) refuse("not a glTF model: its JSON has no \"asset\"");
  const std::string version = root["asset"].value("version", "1.0");
  if (!version.starts_with('2')) refuse("it is glTF {}; only glTF 2 can be read", version);
  return root;
}

std::size_t number(const Json& object, const char* key) {
  return object.value(key, std::size_t{0});
}

// Removes one of an object's extensions, and returns it or null.
Json take_extension(Json& object, const char* name) {
  if (!object.contains("extensions") || !object["extensions"].contains(name)) return {};
  Json extension = std::move(object["extensions"][name]);
  object["extensions"].erase(name);
  return extension;
}

// Unlike operator[], it does not add the member.
Json& list(Json& object, const char* key, Json& none) {
  return object.contains(key) ? object[key] : none;
}

void check_required_extensions(const Json& root) {
  constexpr std::array<std::string_view, 5> known{draco_extension, meshopt_extension,
                                                  "KHR_mesh_quantization", "KHR_texture_transform",
                                                  "KHR_lights_punctual"};
  for (const Json& entry : root.value("extensionsRequired", Json::array())) {
    const auto name = entry.get<std::string>();
    if (std::ranges::count(known, name) == 0 && !name.starts_with("KHR_materials_")) {
      refuse("it needs the glTF extension {}, which Sandtable does not read", name);
    }
  }
}

std::string without_percent_escapes(std::string_view uri) {
  std::string text;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char code = 0;
    const char* digits = uri.data() + at + 1;
    const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(code) : uri[at];
    if (escape) at += 2;
  }
  return text;
}

Bytes read_uri(const std::string& uri, const fs::path& folder) {
  if (uri.starts_with("data:")) {
    Bytes content;
    std::string mime_type;
    if (!tinygltf::DecodeDataURI(&content, mime_type, uri, 0, false)) {
      refuse("its embedded data \"{:.40}\" cannot be read", uri);
    }
    return content;
  }
  std::string name = without_percent_escapes(uri);
  std::ranges::replace(name, '\\', '/');
  // Links are resolved first, so that one cannot lead out of the folder either.
  const fs::path file = fs::weakly_canonical(folder / name);
  const fs::path inside = file.lexically_relative(folder);
  if (inside.empty() || *inside.begin() == "..") {
    refuse("it names \"{}\", which is outside the model's folder", name);
  }
  if (!fs::is_regular_file(file)) refuse("it needs the file \"{}\", which is missing", name);
  return or_refuse(read_file(file));
}

// Modelling programs keep their own notes there, the author's paths among them.
void drop_extras(Json& value) {
  if (!value.is_structured()) return;
  if (value.is_object()) value.erase("extras");
  for (Json& part : value) drop_extras(part);
}

// Rewrites a glTF so that all its data is plain and lies in one buffer.
class Gatherer {
 public:
  Gatherer(const GlbChunks& chunks, const fs::path& folder)
      : root_(parse(chunks.json)), folder_(fs::canonical(folder)) {
    check_required_extensions(root_);
    for (const Json& buffer : list(root_, "buffers", none_)) {
      if (buffer.contains("uri")) {
        buffers_.push_back(read_uri(buffer["uri"].get<std::string>(), folder_));
        count(buffers_.back().size(), bytes_read_);
      } else {
        const ByteView content = buffers_.empty() ? chunks.binary : ByteView{};
        buffers_.emplace_back(content.begin(), content.end());
      }
    }
  }

  Bytes glb() {
    for (Json& view : list(root_, "bufferViews", none_)) gather_view(view);
    for (Json& image : list(root_, "images", none_)) gather_image(image);
    for (Json& mesh : list(root_, "meshes", none_)) {
      for (Json& primitive : mesh.at("primitives")) decode_draco(primitive);
    }
    for (Json& accessor : list(root_, "accessors", none_)) give_zeros(accessor);
    drop_extras(root_);
    binary_.resize(std::max<std::size_t>(binary_.size(), 4));
    root_["buffers"] = Json::array({{{"byteLength", binary_.size()}}});
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
      Json kept;
      for (const Json& name : list(root_, key, none_)) {
        if (name != draco_extension && name != meshopt_extension) kept.push_back(name);
      }
      root_.erase(key);
      if (!kept.empty()) root_[key] = kept;
    }
    return join_glb({root_.dump(), binary_});
  }

 private:
  static void count(std::size_t bytes, std::size_t& total) {
    total += bytes;
    if (total > import_size_limit) refuse("its data is over {} MiB", import_size_limit >> 20);
  }

  static ByteView content_of(const Json& view, ByteView buffer) {
    return slice(buffer, number(view, "byteOffset"), number(view, "byteLength"), "a buffer view");
  }

  void store(ByteView content, Json& view) {
    count(content.size(), bytes_stored_);
    binary_.resize((binary_.size() + 3) / 4 * 4);
    view["buffer"] = 0;
    view["byteOffset"] = binary_.size();
    view["byteLength"] = content.size();
    binary_.insert(binary_.end(), content.begin(), content.end());
  }

  template <class T>
  std::size_t add_view(const std::vector<T>& content) {
    Json& views = root_["bufferViews"];
    store({reinterpret_cast<const std::uint8_t*>(content.data()), content.size() * sizeof(T)},
          views.emplace_back());
    return views.size() - 1;
  }

  void gather_view(Json& view) {
    const Json packed = take_extension(view, meshopt_extension);
    const Json& source = packed.is_null() ? view : packed;
    const ByteView content = content_of(source, item(buffers_, number(source, "buffer"), "buffer"));
    if (packed.is_null()) return store(content, view);
    const std::string mode = packed.value("mode", ""), filter = packed.value("filter", "NONE");
    store(decode_meshopt(content,
                         {number(packed, "count"), number(packed, "byteStride"), mode, filter}),
          view);
  }

  void gather_image(Json& image) {
    image.erase("name");  // some exporters give the file's whole path
    if (!image.contains("uri")) return;
    const Bytes content = read_uri(image["uri"].get<std::string>(), folder_);
    image.erase("uri");
    image["bufferView"] = add_view(content);
    image["mimeType"] = as_text(content).starts_with("\x89PNG") ? "image/png" : "image/jpeg";
  }

  Json& accessor_at(const Json& index) {
    return item(root_["accessors"], index.get<std::size_t>(), "accessor");
  }

  template <class T>
  void refill(Json& accessor, const std::vector<T>& values, std::size_t elements, int type) {
    accessor.erase("normalized");
    accessor.erase("byteOffset");
    accessor["bufferView"] = add_view(values);
    accessor["count"] = elements;
    accessor["componentType"] = type;
  }

  void decode_draco(Json& primitive) {
    const Json packed = take_extension(primitive, draco_extension);
    if (packed.is_null()) return;
    const Json& view = item(root_["bufferViews"], number(packed, "bufferView"), "buffer view");
    const DracoMesh mesh(content_of(view, binary_));
    const std::vector<std::uint32_t> indices = mesh.indices();
    refill(accessor_at(primitive.at("indices")), indices, indices.size(),
           TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    for (const auto& [name, id] : packed.at("attributes").items()) {
      Json& accessor = accessor_at(primitive.at("attributes").at(name));
      refill(accessor, mesh.attribute(id.get<std::uint32_t>(), accessor.value("normalized", false)),
             mesh.vertex_count(), TINYGLTF_COMPONENT_TYPE_FLOAT);
    }
  }

  // An accessor with no view means zeros, which tinygltf does not allow for.
  void give_zeros(Json& accessor) {
    if (accessor.contains("bufferView")) return;
    const std::size_t widest = accessor.value("type", "").starts_with("MAT") ? 64 : 16;
    accessor["bufferView"] =
        add_view(Bytes(std::min(number(accessor, "count"), model_vertex_limit) * widest));
  }

  Json root_, none_;
  fs::path folder_;
  std::vector<Bytes> buffers_;
  Bytes binary_;
  std::size_t bytes_read_ = 0, bytes_stored_ = 0;
};

template <class Work>
auto refusing_bad_json(Work work) {
  try {
    return work();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    refuse("its JSON does not follow glTF 2:{}", message.substr(message.find(']') + 1));
  }
}

}  // namespace

Bytes gather_glb(ByteView file, const fs::path& folder) {
  if (file.empty()) refuse("the file is empty");
  const GlbChunks chunks = is_glb(file) ? or_refuse(split_glb(file)) : GlbChunks{as_text(file)};
  return refusing_bad_json([&] { return Gatherer(chunks, folder).glb(); });
}

void check_for_tinygltf(ByteView glb) {
  refusing_bad_json([&] {
    Json root = parse(or_refuse(split_glb(glb)).json);
    const auto check = [&](const Json& attributes) {
      for (const Json& index : attributes) {
        const Json& accessor = item(root["accessors"], index.get<std::size_t>(), "accessor");
        item(root["bufferViews"], accessor.at("bufferView").get<std::size_t>(), "buffer view");
      }
    };
    for (Json& mesh : root["meshes"]) {
      for (Json& primitive : mesh["primitives"]) {
        check(primitive["attributes"]);
        for (const Json& target : primitive["targets"]) check(target);
      }
    }
  });
}

}  // namespace sandtable::formats
