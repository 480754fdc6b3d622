#version 330 core

// One triangle that covers the viewport, made without a vertex buffer.
out vec2 place;  // From the viewport's centre, -0.5 to 0.5, with y downwards like the picture's rows.

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    place = vec2(corner.x, -corner.y) * 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
