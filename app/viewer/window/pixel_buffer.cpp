#include "app/viewer/window/pixel_buffer.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include "app/viewer/core/notices.hpp"

namespace zeroset::viewer {
namespace {

unsigned new_buffer() {
    GLuint name = 0;
    glGenBuffers(1, &name);
    return name;
}

// While a pixel buffer is bound, every upload reads from it, those of Dear ImGui too.
struct BoundPixelBuffer {
    explicit BoundPixelBuffer(unsigned name) { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name); }
    ~BoundPixelBuffer() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
};

// So that dragging the window's edge does not reallocate at every step.
std::size_t with_room_to_grow(std::size_t pixels) { return pixels + pixels / 4; }

std::shared_ptr<std::uint32_t> host_pixels(std::size_t count, bool pinned) {
    try {
        if (pinned) return pinned_pixels(count);
    } catch (const std::runtime_error& error) {
        log_line(error.what());  // Plain memory will do. If CUDA is dead, the renderer must get to find that out.
    }
    const auto pixels = std::make_shared<std::vector<std::uint32_t>>(count);
    return {pixels, pixels->data()};
}

}  // namespace

PixelBuffer::PixelBuffer(const BackendInfo& backend)
    : backend_{backend}, buffer_{new_buffer(), [](unsigned name) { glDeleteBuffers(1, &name); }} {
    try {
        if (backend.cuda) {
            share(1024);
        } else {
            reason_ = backend.fallback_reason.empty() ? "the CPU was asked for" : backend.fallback_reason;
        }
        announce();
    } catch (const std::runtime_error& error) {
        fall_back(error.what());
    }
}

void PixelBuffer::share(std::size_t pixels) {
    shared_.reset();  // CUDA must let go before GL replaces the storage.
    {
        const BoundPixelBuffer bound{buffer_.get()};
        glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(pixels * sizeof(std::uint32_t)), nullptr,
                     GL_DYNAMIC_COPY);
    }
    check_gl("making the pixel buffer");
    shared_.emplace(buffer_.get());
    capacity_ = pixels;
}

void PixelBuffer::fall_back(const std::string& reason) {
    shared_.reset();
    capacity_ = 0;
    reason_ = reason;
    announce();
}

void PixelBuffer::forget_gpu(const BackendInfo& cpu) {
    backend_ = cpu;
    host_.reset();  // It may be pinned.
    fall_back(cpu.fallback_reason);
}

void PixelBuffer::announce() const {
    log_line(fmt::format("drawing with {} ({}); presenting by {}{}", backend_.cuda ? "CUDA" : "the CPU",
                         backend_.device, route(), reason_.empty() ? "" : " (" + reason_ + ")"));
}

Target PixelBuffer::lend(Size size) {
    lent_ = size;
    const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    if (shared_) {
        try {
            if (pixels > capacity_) share(with_room_to_grow(pixels));
            return {.pixels = shared_->map(pixels), .pixels_on_device = true};
        } catch (const std::runtime_error& error) {
            fall_back(error.what());
        }
    }
    if (pixels > capacity_) {
        host_ = host_pixels(with_room_to_grow(pixels), backend_.cuda);
        capacity_ = with_room_to_grow(pixels);
    }
    return {.pixels = host_.get()};
}

void PixelBuffer::take_back(bool show) {
    if (!shared_) {
        if (show) texture_.upload(lent_, host_.get());
        return;
    }
    try {
        shared_->unmap();
    } catch (const std::runtime_error& error) {
        fall_back(error.what());
        return;
    }
    if (!show) return;
    const BoundPixelBuffer bound{buffer_.get()};
    texture_.upload(lent_, nullptr);
}

}  // namespace zeroset::viewer
