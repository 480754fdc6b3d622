// Writes an animation's frames: as numbered pictures, or through ffmpeg.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <system_error>

#include "app/api/animation.hpp"
#include "app/api/bands.hpp"
#include "app/base/child_process.hpp"
#include "app/base/paths.hpp"
#include "app/formats/save.hpp"

namespace zeroset {
namespace {

struct Shoot {
    Renderer& renderer;
    const Study& study;
    Animation animation;
    PictureOptions options;
    const Progress& progress;
};

// Gives the sinks for the frame with this number and scene.
using FrameOpener = std::function<BandSinks(int, const Scene&)>;

ExportReport draw_frames(const Shoot& shoot, const FrameOpener& open_frame) {
    const int frames = shoot.animation.frames;
    ExportReport total{.nothing_in_view = true};
    Study moment = shoot.study;
    for (int frame = 0; frame < frames; ++frame) {
        moment.scene = scene_of_frame(shoot.study.scene, shoot.animation, frame);
        const BandSinks sinks = open_frame(frame, moment.scene);
        const ExportReport report =
            draw_bands(shoot.renderer, moment, shoot.options, sinks, shoot.progress.step(frame, frames));
        total.unsettled_pixels += report.unsettled_pixels;
        if (report.gpu_failure) total.gpu_failure = report.gpu_failure;
        total.marks_complete = total.marks_complete && report.marks_complete;
        for (const std::string& remark : report.remarks) {
            if (std::ranges::find(total.remarks, remark) == total.remarks.end()) total.remarks.push_back(remark);
        }
        total.curves_complete = total.curves_complete && report.curves_complete;
        total.nothing_in_view = total.nothing_in_view && report.nothing_in_view;
    }
    return total;
}

struct Numbering {
    std::string before;
    std::size_t digits = 4;
    std::string after = ".png";
    std::string path(int frame) const { return fmt::format("{}{:0{}}{}", before, frame, digits, after); }
};

std::size_t digits_for(int frames) { return std::max<std::size_t>(4, std::to_string(frames - 1).size()); }

// `path` ends in .png. A number's place may be marked as for printf, with %d or %0Nd.
Numbering numbering_of(const std::string& path, int frames) {
    const std::size_t mark = path.rfind('%');
    const std::string rest = mark == std::string::npos ? "" : path.substr(mark + 1);
    if (rest.starts_with('d')) return {path.substr(0, mark), 1, rest.substr(1)};
    if (rest.size() > 2 && rest[0] == '0' && rest[1] >= '1' && rest[1] <= '9' && rest[2] == 'd') {
        return {path.substr(0, mark), static_cast<std::size_t>(rest[1] - '0'), rest.substr(3)};
    }
    const std::size_t dot = path.rfind('.');
    return {path.substr(0, dot) + "-", digits_for(frames), path.substr(dot)};
}

// A longer series of the same name leaves its last pictures, which a player would take for more of this one.
void remark_on_leftovers(ExportReport& report, const Numbering& numbering, int frames) {
    int end = frames;
    std::error_code unknown;
    while (std::filesystem::exists(numbering.path(end), unknown)) ++end;
    if (end == frames) return;
    const std::string names = end == frames + 1
                                  ? numbering.path(frames) + " is"
                                  : fmt::format("{} to {} are", numbering.path(frames), numbering.path(end - 1));
    report.remarks.push_back(names + " left from an earlier, longer series, and no part of this one.");
}

// No picture takes its name until all are made, so that a failure leaves an older series whole.
ExportReport write_pictures(const Shoot& shoot, const Numbering& numbering) {
    const Size size = shoot.options.size;
    std::deque<AtomicFile> files;
    ExportReport report = draw_frames(shoot, [&](int frame, const Scene& scene) {
        if (!files.empty()) files.back().finish();
        files.emplace_back(numbering.path(frame), AtomicFile::Sync::leave_to_system);
        const bool alpha = shoot.options.transparent;
        return BandSinks{.pixels = start_picture(files.back(), PictureFormat::png, size, alpha, to_toml(scene, size))};
    });
    files.back().finish();
    for (AtomicFile& file : files) file.commit();
    remark_on_leftovers(report, numbering, shoot.animation.frames);
    return report;
}

ExportReport write_folder(const Shoot& shoot, const std::string& folder) {
    std::error_code error;
    const bool is_new = std::filesystem::create_directory(folder, error);
    if (error) throw std::system_error(error, "cannot make the folder " + folder);
    try {
        return write_pictures(shoot, {std::filesystem::path(folder) / "", digits_for(shoot.animation.frames)});
    } catch (...) {
        if (is_new) std::filesystem::remove(folder, error);
        throw;
    }
}

// The colour tags are set on the frames, since ffmpeg 7 lets those override its options.
std::vector<std::string> mp4_encoding() {
    const std::string filter =
        "scale=out_color_matrix=bt709,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    return {"-vf", filter, "-crf", "17", "-movflags", "+faststart", "-f", "mp4"};
}

// One palette for the whole film does not flicker, but ffmpeg then holds every frame in memory.
std::vector<std::string> gif_encoding(Size size, int frames) {
    const bool fits_in_memory = 4.0 * size.width * size.height * frames <= 512 << 20;
    return {"-vf",
            fits_in_memory ? "split[a][b];[a]palettegen[p];[b][p]paletteuse"
                           : "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
            "-f", "gif"};
}

ChildProcess start_ffmpeg(const Shoot& shoot, const std::vector<std::string>& encoding, const std::string& path) {
    const std::string size = fmt::format("{}x{}", shoot.options.size.width, shoot.options.size.height);
    const std::string rate = std::to_string(shoot.animation.frames_per_second);
    // Without -xerror, some versions end with status 0 on a full disk.
    std::vector<std::string> command{"ffmpeg", "-v", "error", "-xerror",    "-y", "-f", "rawvideo", "-pix_fmt",
                                     "rgba",   "-s", size,    "-framerate", rate, "-i", "pipe:0"};
    command.insert(command.end(), encoding.begin(), encoding.end());
    command.push_back("file:" + path);  // Or a name could pass for an option or a protocol.
    try {
        return {command, shoot.progress.stop};
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::no_such_file_or_directory) throw;
        throw std::runtime_error(
            "MP4 and GIF need ffmpeg, which is not installed. Install it (sudo apt install ffmpeg), or write "
            "numbered pictures by giving a name that ends in .png");
    }
}

ExportReport write_film(const Shoot& shoot, const std::vector<std::string>& encoding, const std::string& path) {
    AtomicFile file(path);
    ChildProcess ffmpeg = start_ffmpeg(shoot, encoding, file.temporary_path());
    ExportReport report = draw_frames(shoot, [&](int, const Scene&) {
        return BandSinks{.pixels = [&](std::span<const std::uint32_t> rows) { ffmpeg.write(std::as_bytes(rows)); }};
    });
    ffmpeg.finish();
    // A pipe or a device has no size, and gives -1.
    if (std::error_code unknown; std::filesystem::file_size(file.temporary_path(), unknown) == 0) {
        throw std::runtime_error("ffmpeg ended without writing anything for " + path);
    }
    shoot.progress.reach(1);
    file.commit();
    return report;
}

// GIF counts in hundredths of a second, and players stretch a frame of less than two to ten.
ExportReport write_gif(Shoot shoot, const std::string& path) {
    constexpr int fastest_rate = 50;
    Animation& animation = shoot.animation;
    const int frames_asked = animation.frames;
    const int rate_asked = animation.frames_per_second;
    if (rate_asked > fastest_rate) {
        const double seconds = static_cast<double>(frames_asked) / rate_asked;
        animation.frames = std::max(1, static_cast<int>(std::lround(seconds * fastest_rate)));
        animation.frames_per_second = fastest_rate;
    }
    ExportReport report = write_film(shoot, gif_encoding(shoot.options.size, animation.frames), path);
    if (rate_asked > fastest_rate) {
        report.remarks.push_back(fmt::format(
            "A GIF plays at most {0} frames a second, so it has {1} at that rate, which last as long as {2} at {3}.",
            fastest_rate, animation.frames, frames_asked, rate_asked));
    }
    return report;
}

}  // namespace

ExportReport export_animation(Renderer& renderer, const Study& study, const Animation& animation,
                              const std::string& path, const PictureOptions& options, const Progress& progress) {
    check_options(renderer, options);
    check_animation(study.scene, animation, progress.stop);
    Shoot shoot{renderer, study, animation, options, progress};
    const std::string extension = extension_of(path);
    std::error_code unknown;
    if (extension.empty() || std::filesystem::is_directory(path, unknown)) return write_folder(shoot, path);
    if (extension == ".png") return write_pictures(shoot, numbering_of(path, animation.frames));
    if (extension == ".gif") return write_gif(shoot, path);
    if (extension != ".mp4") {
        throw InputError("an animation is written as .mp4, .gif, numbered .png or a folder, not as " + extension);
    }
    if (options.transparent) throw InputError("MP4 has no transparency; write a GIF or numbered pictures");
    // Players expect colour at half the resolution.
    shoot.options.size.width += options.size.width % 2;
    shoot.options.size.height += options.size.height % 2;
    return write_film(shoot, mp4_encoding(), path);
}

}  // namespace zeroset
