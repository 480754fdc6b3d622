#pragma once

#include <optional>
#include <string>

#include "app/viewer/core/painter.hpp"
#include "app/viewer/window/cuda_interop.hpp"
#include "app/viewer/window/screen.hpp"

namespace zeroset::viewer {

// The way from the renderer to a texture. CUDA draws straight into a GL pixel buffer if it can; if it cannot, or
// ever stops being able to, pictures go through host memory. Says on standard error which it is.
class PixelBuffer final : public Canvas {
public:
    explicit PixelBuffer(const BackendInfo& backend);

    Target lend(Size size) override;
    void take_back(bool show) override;
    void forget_gpu(const BackendInfo& cpu) override;

    const Texture& texture() const { return texture_; }
    const char* route() const { return shared_ ? "CUDA-GL interop" : "host copy"; }
    const std::string& reason() const { return reason_; }  // For a host copy.

private:
    void share(std::size_t pixels);
    void fall_back(const std::string& reason);
    void announce() const;

    BackendInfo backend_;
    Texture texture_;
    GlName buffer_;
    std::optional<SharedBuffer> shared_;
    std::shared_ptr<std::uint32_t> host_;
    std::size_t capacity_ = 0;  // In pixels, of whichever is in use.
    Size lent_;
    std::string reason_;
};

}  // namespace zeroset::viewer
