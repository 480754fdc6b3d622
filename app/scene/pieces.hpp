#pragma once

#include "app/scene/model.hpp"

namespace zeroset {

// Leaves out a condition that holds everywhere, and the piece if one holds nowhere. The model has the clip's
// inequalities already. Throws InputError past max_pieces or max_conditions.
void add_piece(Model& model, Piece piece);
void add_piece(Model& model, CurvePiece piece);

}  // namespace zeroset
