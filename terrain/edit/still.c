#include "terrain/edit/still.h"

#include "bake/core/system.h"

static void copy_rect(const hz_still *still, const hz_land *land, hz_rect rect) {
    for (int32_t row = rect.row; row < rect.row + rect.rows; row++)
        memcpy(still->heights_m + (ptrdiff_t)row * land->columns + rect.column,
               hz_land_corner(land, rect.column, row), (size_t)rect.columns * sizeof(float));
}

bool hz_still_take(hz_still *still, const hz_land *land, const hz_allocator *allocator,
                   hz_error *error) {
    const hz_rect all = hz_grid_rect(&land->info->grid);
    if (land->changes && !still->heights_m) {
        still->heights_m = hz_allocate_large(allocator, hz_rect_area(all), sizeof(float), error);
        if (!still->heights_m)
            return false;
        copy_rect(still, land, all);
    } else if (land->changes) {
        for (hz_news news = hz_news_of_heights(land->changes, still->revision);
             hz_news_next(&news);)
            copy_rect(still, land, news.rect);
    }
    still->land = *land;
    still->revision = hz_land_revision(land);
    if (land->changes) {
        still->heightmap = *land->heightmap;
        still->land.ground.heights_m = still->land.heights_m = still->heightmap.heights_m =
            still->heights_m;
        still->land.ground.heightmap = still->land.heightmap = &still->heightmap;
    }
    return true;
}

void hz_still_release(hz_still *still, const hz_allocator *allocator) {
    hz_release(allocator, still->heights_m);
    *still = (hz_still){0};
}
