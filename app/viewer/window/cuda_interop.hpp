#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

// The viewer's only use of CUDA. Call all of it on the thread of the GL context. Failures throw std::runtime_error
// and leave no error pending; in a build without CUDA, everything fails.
namespace zeroset::viewer {

// A GL buffer that CUDA can write. It must not outlive the buffer's storage.
class SharedBuffer {
public:
    explicit SharedBuffer(unsigned gl_buffer);
    ~SharedBuffer();

    // The buffer is CUDA's, on any thread and stream, from map() until unmap(). Its address may differ each time.
    std::uint32_t* map(std::size_t pixels);
    void unmap();  // All work on it must have finished.

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Host memory that the GPU can copy to at full speed.
std::shared_ptr<std::uint32_t> pinned_pixels(std::size_t count);

}  // namespace zeroset::viewer
