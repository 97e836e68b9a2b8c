// The records of terrain/edit/changes.h. A workgroup takes a block, with a thread for each word of
// a layer.
layout(local_size_x = HZ_EDIT_WORDS) in;

layout(std430, binding = HZ_TOPS) readonly buffer tops_block {
    int has_overflowed;
};
layout(std430, binding = HZ_RECORDS) buffer records_block {
    uint records[];
};
layout(std430, binding = HZ_MARKS) buffer marks_block {
    uint least_sums[256]; // that give each byte of sky visibility
    uint marks[];         // on the blocks that the land has yet to get
};

uniform ivec4 hz_map;
uniform ivec4 hz_layers; // of a record; the one to keep; its plane; the records that a reply holds

int hz_block() {
    return int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
}

int hz_word_of(int record, int layer) {
    return (record * hz_layers.x + layer) * HZ_EDIT_WORDS + int(gl_LocalInvocationID.x);
}
