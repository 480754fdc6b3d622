#include "app/formats/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

namespace zeroset {

template <class Real>
std::function<void(std::span<const Real>)> start_npy(AtomicFile& file, std::initializer_list<int> shape) {
    using namespace std::string_view_literals;
    const char order = std::endian::native == std::endian::little ? '<' : '>';
    const std::string header = fmt::format("{{'descr': '{}f{}', 'fortran_order': False, 'shape': ({}), }}", order,
                                           sizeof(Real), fmt::join(shape, ", "));
    file.write("\x93NUMPY\x01\x00\x76\x00"sv);  // 0x76 bytes of header follow, so that the values start at 128.
    file.write(fmt::format("{:<{}}\n", header, 0x76 - 1));
    return [&file](std::span<const Real> values) {
        file.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    };
}

template std::function<void(std::span<const float>)> start_npy(AtomicFile&, std::initializer_list<int>);
template std::function<void(std::span<const double>)> start_npy(AtomicFile&, std::initializer_list<int>);

}  // namespace zeroset
