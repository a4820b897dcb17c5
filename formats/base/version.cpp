#include "formats/base/version.hpp"

namespace sandtable::formats {

std::string_view product_version() { return VERSION; }

}  // namespace sandtable::formats
