#pragma once

#include "app/api/open.hpp"
#include "app/cli/arguments.hpp"

// What the commands that draw have in common.
namespace zeroset {

// Says which back end draws and why, and returns the tuning to draw with. Throws InputError if that is illegal.
Tuning announce_backend(const Renderer& renderer, const Arguments& arguments);

PictureOptions picture_options(const Arguments& arguments, const OpenedScene& opened, const Tuning& tuning);

void tell_outcome(const ExportReport& report, const PictureOptions& options);

}  // namespace zeroset
