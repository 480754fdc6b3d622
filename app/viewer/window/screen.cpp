#include "app/viewer/window/screen.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>

#include "shaders.hpp"

namespace zeroset::viewer {
namespace {

unsigned generated(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GlName shader{glCreateShader(stage), [](unsigned name) { glDeleteShader(name); }};
    glShaderSource(shader.get(), 1, &source, nullptr);
    glCompileShader(shader.get());
    GLint compiled = 0;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
        throw std::runtime_error{fmt::format("OpenGL cannot compile a shader: {}", log.data())};
    }
    glAttachShader(program, shader.get());
}

double aspect_of(Size size) { return static_cast<double>(size.width) / size.height; }

}  // namespace

void check_gl(const char* action) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw std::runtime_error{fmt::format("OpenGL has no memory for {}", action)};
    if (error != GL_NO_ERROR) throw std::runtime_error{fmt::format("OpenGL error {:#x} while {}", error, action)};
}

Texture::Texture() : name_{generated(glGenTextures), [](unsigned name) { glDeleteTextures(1, &name); }} {
    glBindTexture(GL_TEXTURE_2D, name());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    }
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    }
    check_gl("making a texture");
}

void Texture::upload(Size size, const std::uint32_t* pixels) {
    glBindTexture(GL_TEXTURE_2D, name());
    if (size == size_) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    } else {
        size_ = {};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    check_gl("uploading a picture");
    size_ = size;
}

Screen::Screen()
    : program_{glCreateProgram(), [](unsigned name) { glDeleteProgram(name); }},
      vertex_array_{generated(glGenVertexArrays), [](unsigned name) { glDeleteVertexArrays(1, &name); }} {
    attach_shader(program_.get(), GL_VERTEX_SHADER, present_vertex_shader);
    attach_shader(program_.get(), GL_FRAGMENT_SHADER, present_fragment_shader);
    glLinkProgram(program_.get());
    GLint linked = 0;
    glGetProgramiv(program_.get(), GL_LINK_STATUS, &linked);
    if (!linked) throw std::runtime_error{"OpenGL cannot link the viewer's shaders"};
    check_gl("making the shaders");
}

void Screen::draw(const Texture& picture, Region region, Size framebuffer, const Color& background) const {
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (picture.size() == Size{} || region.size.width <= 0 || region.size.height <= 0) return;
    glViewport(region.left, framebuffer.height - region.top - region.size.height, region.size.width,
               region.size.height);
    glUseProgram(program_.get());
    glUniform1f(glGetUniformLocation(program_.get(), "widening"), aspect_of(region.size) / aspect_of(picture.size()));
    glBindTexture(GL_TEXTURE_2D, picture.name());
    glBindVertexArray(vertex_array_.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    check_gl("showing the picture");
}

}  // namespace zeroset::viewer
