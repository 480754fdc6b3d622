#pragma once

#include <string>
#include <vector>

#include "app/viewer/core/document.hpp"

// Unsaved work is kept in the state folder: a scene file for each document, and beside it the path of its own file.
namespace zeroset::viewer {

inline constexpr std::size_t most_drafts = 30;

struct DraftEntry {
    std::string path;
    std::string label;  // When it was last changed, and what it is.
};

// Brings the document's draft up to date, or removes it if nothing is unsaved. Throws std::runtime_error.
void keep_draft(const Document& document);
// Its formulas may hold mistakes. Throws InputError.
Document restore_draft(const std::string& path);
std::vector<DraftEntry> list_drafts();  // Newest first.

}  // namespace zeroset::viewer
