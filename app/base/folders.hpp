#pragma once

#include <string>

// Each is empty if there is no such place. The user's folders may not exist yet.
namespace zeroset {

std::string gallery_folder();  // $ZEROSET_GALLERY, the installed share/zeroset/scenes, or the checkout's scenes.
std::string config_folder();   // $XDG_CONFIG_HOME/zeroset
std::string state_folder();    // $XDG_STATE_HOME/zeroset
std::string cache_folder();    // $XDG_CACHE_HOME/zeroset

}  // namespace zeroset
