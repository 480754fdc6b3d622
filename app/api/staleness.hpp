#pragma once

#include "app/scene/scene.hpp"

// Which parts of a scene each result follows from. A result for one scene holds for another if its test says so.
// The camera, the look and the words play no part in any, but for how closely the camera looks at curves.
namespace zeroset {

// The same equations, definitions and inequalities, letter for letter, and both flat or neither.
bool same_formulas(const Scene& a, const Scene& b);

// The same formulas, hidden alike, at the same values of the same parameters. A slider's range does not count.
bool same_model(const Scene& a, const Scene& b);

// Their surfaces are coloured by the same formulas, letter for letter.
bool same_colorings(const Scene& a, const Scene& b);

// The same model, colourings and transform, about the same centre and radius of the clip region. A colour map's range
// follows from the whole of that region, so with one it must be the same in every way.
bool same_geometry(const Scene& a, const Scene& b);

// The geometry of either draws the other well, though not to the same last bit: the clip regions are near each other.
// For a live view, which should not prepare anything while the clip region is dragged a little.
bool similar_geometry(const Scene& a, const Scene& b);

// The same model and transform, in the same clip region, with its shape and its cut.
bool same_locus(const Scene& a, const Scene& b);

// How many times the clip region is larger than the view, as a power of two from 1 to 256.
double magnification_of(const Scene& scene);

// The same as for the locus, at the same magnification.
bool same_curves(const Scene& a, const Scene& b);

}  // namespace zeroset
