#pragma once

#include "studio/panels/panel.hpp"

namespace sandtable::studio {

// Answers each line of standard input on standard output, so that a script which moves the real
// mouse can find what to click and wait for the result. It answers once the windows are at rest,
// and changes nothing.
void answer_questions(Studio& studio);

}  // namespace sandtable::studio
