#pragma once

#include <string>
#include <vector>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "app/viewer/core/builder.hpp"
#include "app/viewer/core/document.hpp"
#include "app/viewer/core/options.hpp"
#include "app/viewer/core/settings.hpp"

// From a file or a text to something that the viewer can show. All of this does exact algebra and throws InputError.
namespace zeroset::viewer {

struct Opened {
    Document document;
    std::shared_ptr<const Built> built = {};  // Null for a draft, which need not be free of mistakes.
    std::vector<Warning> warnings = {};
};

Opened open_file(const std::string& path, const OpenOptions& options);
Opened open_example(const std::string& path, const OpenOptions& options);
Opened open_text(const std::string& text, const OpenOptions& options);  // A formula, or a whole scene.
Opened open_new();                                                      // A ball, as a start. Takes no time.

// What the command line asks for; or else the unsaved work of the last run, or in a kiosk the gallery's first scene;
// or else the built-in scene.
Opened open_first(const ViewerOptions& options, const Settings& settings);

}  // namespace zeroset::viewer
