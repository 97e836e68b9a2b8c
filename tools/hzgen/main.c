// hzgen: writes the demo's terrain as a heightmap.
#include <math.h>

#include "tools/common/generators.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"

static const char usage[] = "Generates eroded mountains, an alpine lake, an island or a river "
                            "valley as a 16-bit heightmap.\n\n"
                            "  hzgen OUT.png\n"
                            "  hzbake OUT.png --cell-size 20 --height-scale 0.1\n\n"
                            "  hzgen OUT.png --generator lake\n"
                            "  hzbake OUT.png --extent 14336 --height-scale 0.1\n\n"
                            "  hzgen OUT.png --generator island\n"
                            "  hzbake OUT.png --extent 1152 --height-range -20,635.35\n\n"
                            "  hzgen OUT.png --generator river\n"
                            "  hzbake OUT.png --extent 3072 --height-range -4,815.1875\n";

int main(int argc, char **argv) {
    cli_begin("hzgen", argc, argv);
    generation asked = {0};
    int32_t first;
    if (cli_parse(argc, argv, usage, &(cli_group){"Options", generation_options, &asked}, 1,
                  &first) != 1)
        cli_wrong_call("give one file to write");
    cli_check_extension(argv[first], ".png");

    hz_error error;
    hz_heightmap *ground = generate_ground(&asked, &error);
    const int32_t side = ground ? ground->grid.columns : 0;
    const size_t count = (size_t)side * (size_t)side;
    const double floor_m = generated_floor_m(&asked);
    uint16_t *steps = ground ? allocate(count, sizeof *steps, &error) : NULL;
    for (size_t i = 0; steps && i < count; i++)
        steps[i] = (uint16_t)lround((ground->heights_m[i] - floor_m) / ground->height_step_m);
    const image picture = {IMAGE_GREY16, side, side, steps, 2 * (ptrdiff_t)side};
    const bool ok = steps && png_write_file(argv[first], &picture, &error);
    free(steps);
    hz_heightmap_destroy(ground);
    return cli_end(ok, &error);
}
