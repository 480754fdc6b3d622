#pragma once

#include "app/formats/picture/picture_file.hpp"

namespace zeroset {

// `file` must outlive the result.
RowSink start_jpeg(AtomicFile& file, Size size);

}  // namespace zeroset
