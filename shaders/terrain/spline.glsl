// A cubic B-spline from four bilinear taps (Sigg and Hadwiger 2005). Seen close up, bilinear
// filtering shows the cells as corners in every shadow's edge; this has none.

struct hz_spline {
    vec4 corners; // of the taps, in cells: low x, low y, high x, high y
    vec2 shares;  // of the high taps
};

hz_spline hz_spline_at(vec2 vertex) {
    vec2 cell = floor(vertex);
    vec2 f = vertex - cell;
    vec2 g = 1.0 - f;
    vec2 first = g * g * g / 6.0;
    vec2 low = first + 2.0 / 3.0 - 0.5 * f * f * (2.0 - f);
    return hz_spline(vec4(cell - first / low, cell + 1.0 + f * f * f / (6.0 - 6.0 * low)),
                     1.0 - low);
}
