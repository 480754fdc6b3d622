#pragma once

#include "app/api/picture.hpp"
#include "app/formats/pic/interpreter.hpp"

// Where the pictures go that a script of surf saves. The script chooses the names, and it may be a stranger's.
namespace zeroset {

// Without a format in the script, the name's ending gives it. With `add_ending`, or a name that ends in one of surf's
// placeholders such as .xxx, the name gets its format's ending. Throws InputError if there is no format, or if
// something other than a picture has that name.
PictureFiles destination_of(const SavedPicture& picture, bool add_ending);

}  // namespace zeroset
