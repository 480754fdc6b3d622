#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/render/renderer.hpp"
#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

struct Thumbnail {
    Size size;  // 0 by 0 if it could not be made.
    std::vector<std::uint32_t> pixels;
};

struct GalleryEntry {
    std::string path;
    std::string group;
    std::string title;
    std::string description;
    std::optional<Thumbnail> thumbnail = {};
};

// The scenes in `folder` and in the folders directly below it, which are their groups. Unreadable ones are left out.
std::vector<GalleryEntry> list_gallery(const std::string& folder);

// The examples. Thumbnails are made in the background when they first come into sight, and kept in the cache folder.
class Gallery {
public:
    Gallery(const std::string& folder, BackendChoice backend, const Wake& wake);

    void want_thumbnail(std::size_t index, Size size);  // Holds until the next update.
    void update(bool may_work);

    bool busy() const { return worker_.busy() || waiting_; }
    const std::vector<GalleryEntry>& entries() const { return entries_; }
    // The entry `step` places on from the one at `path`, round the end; the first if there is none at `path`.
    const GalleryEntry* neighbour(const std::string& path, int step) const;

private:
    Thumbnail make_thumbnail(const std::string& path, Size size, const std::stop_token& stop);

    BackendChoice backend_;
    std::vector<GalleryEntry> entries_;
    std::optional<std::size_t> wanted_;
    Size size_;
    bool waiting_ = false;
    std::unique_ptr<Renderer> renderer_;  // The worker's.
    Worker worker_;
};

}  // namespace zeroset::viewer
