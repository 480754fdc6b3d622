#version 330 core

// Shows the ray caster's picture, which is already in sRGB. A coarse one is enlarged smoothly. One made for
// another shape of window keeps its proportions until the next arrives.
uniform sampler2D picture;
uniform float widening;  // The viewport's aspect ratio over the picture's.

in vec2 place;
out vec4 color;

void main() {
    color = vec4(texture(picture, place * vec2(widening, 1.0) + 0.5).rgb, 1.0);
}
