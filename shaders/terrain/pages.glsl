// Where a streamed map's vertices lie in its atlases: see terrain/stream/atlas.h.

// Our own programs are compiled for one kind of map. A host's serves both.
#ifdef HZ_IS_STREAMED
const bool hz_streams = HZ_IS_STREAMED != 0;
#else
uniform bool hz_streams;
#endif

uniform vec4 hz_map_size; // in vertices, then the reciprocals
uniform sampler2D hz_page_table;
uniform vec4 hz_page_grid; // one over an atlas's size; pages to a cell; the top level

const int HZ_GROUND_PAGES = 0;
const int HZ_HORIZON_PAGES = 1;

vec2 hz_onto_map(vec2 vertex) {
    return clamp(vertex, vec2(0.0), hz_map_size.xy - 1.0);
}

// In texels, on the finest page that is there from this level up.
vec2 hz_page_place(vec2 vertex, int level, int kind) {
    vertex = hz_onto_map(vertex);
    int rows = 2 << int(hz_page_grid.w);
    ivec2 page = ivec2(min(vertex, hz_map_size.xy - 1.5) * hz_page_grid.z) >> level;
    vec3 entry =
        texelFetch(hz_page_table, ivec2(2 * page.x + kind, page.y + rows - (rows >> level)), 0).xyz;
    return vertex * entry.z + entry.xy;
}

// What mips would give: where to read two levels, and the share of the second.
float hz_page_uvs(vec2 vertex, float level, int kind, out vec4 uvs) {
    level = clamp(level, 0.0, hz_page_grid.w);
    uvs = vec4(hz_page_place(vertex, int(level), kind),
               hz_page_place(vertex, int(ceil(level)), kind)) *
          hz_page_grid.xyxy;
    return fract(level);
}
