// hzfly: flies over a terrain or a scene, or takes pictures of it.
#include "tools/hzfly/controls.h"
#include "tools/hzfly/modes.h"

static bool fly(const command_line *call, hz_error *error) {
    settings typed = settings_defaults();
    const char *path = settings_read(&typed, call->argc, call->argv);
    if (!path && source_changes_the_ground(&typed.input))
        cli_wrong_call("those options describe a heightmap, and there is none");
    request first = request_for(path ? path : "");
    if (!path && !request_scene(&first, 0, error))
        return false;
    first.is_typed = true;
    world *place = world_read(&first, call, error);
    if (typed.plan.shot || typed.frames || typed.runs_bench)
        return place && fly_unseen(place, error);
    return place && fly_in_window(place, call, error);
}

int main(int argc, char **argv) {
    cli_begin("hzfly", argc, argv);
    hz_error error;
    const bool ok = fly(&(command_line){argc, argv}, &error);
    return source_end(&(source){0}, ok, &error);
}
