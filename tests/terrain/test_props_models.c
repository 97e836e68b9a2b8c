// The demo's models.
#include "terrain/props/model.h"
#include "tests/support/check.h"
#include "tools/common/models/models.h"

static float top_m(const hz_form *form) {
    float top = 0;
    for (int32_t i = 0; i < form->vertex_count; i++)
        top = fmaxf(top, form->vertices[i].position_m[1]);
    return top;
}

TEST(each_model_is_sound_and_its_cheaper_forms_keep_its_height) {
    const float heights_m[MODEL_KINDS] = {
        9.5F, 13, 6, WALL_HEIGHT_M, PIER_DECK_M + 0.9F, LANTERN_FLAME_M + 0.4F};
    for (model_kind kind = MODEL_PALM; kind < MODEL_KINDS; kind++) {
        hz_error error;
        hz_model *model = model_generate(kind, 7 + kind, &error);
        assert_ok(model && hz_model_check(model, &error), error);
        for (int32_t i = 0; i < model->form_count; i++) {
            assert_near(top_m(&model->forms[i]) / heights_m[kind], 1, 0.15);
            assert_true(!i || 3 * model->forms[i].index_count < model->forms[i - 1].index_count);
        }
        free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_model_is_sound_and_its_cheaper_forms_keep_its_height),
    };
    return cmocka_run_group_tests_name("models", tests, NULL, NULL);
}
