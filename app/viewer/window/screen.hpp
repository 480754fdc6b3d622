#pragma once

#include <cstdint>

#include "app/render/renderer.hpp"

// OpenGL objects. They need the window's context, and throw std::runtime_error if GL refuses.
namespace zeroset::viewer {

void check_gl(const char* action);

// Owns the name of a GL object.
class GlName {
public:
    using Release = void (*)(unsigned);
    GlName(unsigned name, Release release) : name_{name}, release_{release} {}
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;
    ~GlName() { release_(name_); }
    unsigned get() const { return name_; }

private:
    unsigned name_;
    Release release_;
};

class Texture {
public:
    Texture();
    // Null `pixels` means the start of the bound pixel buffer.
    void upload(Size size, const std::uint32_t* pixels);
    unsigned name() const { return name_.get(); }
    Size size() const { return size_; }

private:
    GlName name_;
    Size size_;
};

// A part of the framebuffer, from its top left corner.
struct Region {
    int left = 0;
    int top = 0;
    Size size;
};

// Puts the picture on the window.
class Screen {
public:
    Screen();
    void draw(const Texture& picture, Region region, Size framebuffer, const Color& background) const;

private:
    GlName program_;
    GlName vertex_array_;
};

}  // namespace zeroset::viewer
