#pragma once

#include "app/viewer/core/builder.hpp"
#include "app/viewer/core/document.hpp"

// A new surface or curve starts as a plane through a part of `surface` that is in the picture, so that it shows.
// `shown` is what the picture is drawn from, if anything.
namespace zeroset::viewer {

void add_visible_surface(Document& document, const Built* shown, int surface);
// If `surface` is hidden, the curve goes on the first that shows; if all are, `surface` is shown again.
void add_visible_curve(Document& document, const Built* shown, int surface);

}  // namespace zeroset::viewer
