#include "app/viewer/core/gallery.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <random>
#include <utility>

#include "app/api/open.hpp"
#include "app/api/picture.hpp"
#include "app/base/folders.hpp"
#include "app/formats/load.hpp"
#include "app/scene/page.hpp"
#include "app/viewer/core/notices.hpp"
#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {
namespace {

// The groups that come with zeroset lead, in this order. Any others follow by name.
std::size_t rank_of(const FolderEntry& group) {
    static constexpr std::array order{"records", "singularities", "classics", "families", "figures"};
    return std::find(order.begin(), order.end(), group.name) - order.begin();
}

std::string group_title(std::string name) {
    std::replace(name.begin(), name.end(), '-', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

void add_scenes(std::vector<GalleryEntry>& entries, const std::string& folder, const std::string& group) {
    for (const FolderEntry& entry : list_folder(folder)) {
        const std::string path = folder + "/" + entry.name;
        if (entry.is_folder || extension_of(path) != ".toml") continue;
        try {
            const Scene scene = load_file(path).scene;
            entries.push_back({path, group, scene.title.empty() ? stem_of(path) : scene.title, scene.description});
        } catch (const InputError& error) {
            log_line(error.what());
        }
    }
}

std::optional<Thumbnail> read_thumbnail(const std::string& path, Size size) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (!png_image_begin_read_from_file(&image, path.c_str())) return std::nullopt;
    image.format = PNG_FORMAT_RGBA;
    Thumbnail thumbnail{size, std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
    const bool read = Size{static_cast<int>(image.width), static_cast<int>(image.height)} == size &&
                      png_image_finish_read(&image, nullptr, thumbnail.pixels.data(), 0, nullptr);
    png_image_free(&image);
    return read ? std::optional{std::move(thumbnail)} : std::nullopt;
}

// Where the thumbnail of a scene is kept, or nothing if there is no cache to write to.
std::optional<std::string> cached_thumbnail_path(const std::string& scene_path, Size size) {
    if (cache_folder().empty()) return std::nullopt;
    const std::string folder = cache_folder() + "/thumbnails-" ZEROSET_VIEWER_VERSION;
    try {
        make_folders(folder);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
    const std::size_t content = std::hash<std::string>{}(read_small_file(scene_path));
    return fmt::format("{}/{:016x}-{}x{}.png", folder, content, size.width, size.height);
}

}  // namespace

std::vector<GalleryEntry> list_gallery(const std::string& folder) {
    std::vector<GalleryEntry> entries;
    if (folder.empty()) return entries;
    add_scenes(entries, folder, "Surfaces");
    std::vector<FolderEntry> groups = list_folder(folder);
    std::stable_sort(groups.begin(), groups.end(),
                     [](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); });
    for (const FolderEntry& group : groups) {
        if (group.is_folder) add_scenes(entries, folder + "/" + group.name, group_title(group.name));
    }
    return entries;
}

Gallery::Gallery(const std::string& folder, BackendChoice backend, const Wake& wake)
    : backend_{backend}, worker_{wake, Worker::Priority::background} {
    worker_.start([this, folder](const std::stop_token&) {
        return [this, entries = list_gallery(folder)] { entries_ = entries; };
    });
}

void Gallery::want_thumbnail(std::size_t index, Size size) {
    if (wanted_ || entries_.at(index).thumbnail) return;
    wanted_ = index;
    size_ = size;
}

void Gallery::update(bool may_work) {
    worker_.poll();
    const auto wanted = std::exchange(wanted_, std::nullopt);
    waiting_ = wanted.has_value();
    if (!wanted || !may_work || worker_.busy() || entries_[*wanted].thumbnail) return;
    worker_.start([this, index = *wanted, path = entries_[*wanted].path, size = size_](const std::stop_token& stop) {
        return [this, index, made = make_thumbnail(path, size, stop)] { entries_[index].thumbnail = made; };
    });
}

Thumbnail Gallery::make_thumbnail(const std::string& path, Size size, const std::stop_token& stop) {
    const auto cached = cached_thumbnail_path(path, size);
    if (auto thumbnail = cached ? read_thumbnail(*cached, size) : std::nullopt) return std::move(*thumbnail);
    const std::string file = cached.value_or(fmt::format("/tmp/zeroset-thumbnail-{}.png", std::random_device{}()));
    try {
        if (!renderer_) renderer_ = std::make_unique<Renderer>(backend_);
        OpenedScene opened = open_scene(load_file(path), {.stop = stop});
        magnify_pixel_widths(opened.scene, size.height / 300.0);
        const PictureOptions options{.size = size, .samples = renderer_->info().cuda ? 64 : 12};
        export_picture(*renderer_, opened, {file}, options, {.stop = stop});
    } catch (const std::runtime_error& error) {
        log_line(fmt::format("no thumbnail for {}: {}", path, error.what()));
    }
    Thumbnail thumbnail = read_thumbnail(file, size).value_or(Thumbnail{});
    if (!cached) remove_file(file);
    return thumbnail;
}

const GalleryEntry* Gallery::neighbour(const std::string& path, int step) const {
    const auto count = static_cast<int>(entries_.size());
    for (int i = 0; i < count; ++i) {
        if (entries_[i].path == path) return &entries_[((i + step) % count + count) % count];
    }
    return entries_.empty() ? nullptr : entries_.data();
}

}  // namespace zeroset::viewer
