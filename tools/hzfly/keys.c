#include "tools/hzfly/keys.h"

#include "bake/core/support.h"

const key_line key_help[] = {{"left drag", "look around"},
                             {"W A S D", "fly or walk; Shift hurries"},
                             {"E, Q", "up, down"},
                             {"wheel", "set the speed"},
                             {"right drag", "move the sun"},
                             {"arrows", "the same, or the clock"},
                             {"Space", "run or stop the time"},
                             {"1 2 3", "the three scenes"},
                             {"G, F", "guided tour; fly or walk"},
                             {"C", "raise, lower, crater, no brush"},
                             {"Ctrl+Z, Ctrl+Y", "undo, redo"},
                             {"Ctrl+S", "save the ground as a new file"},
                             {"drop a file", "open a map or a scene"},
                             {"F5", "open this one again"},
                             {"N", "time of day; Shift goes back"},
                             {"H, J", "shadows; those on the right"},
                             {"V, Y", "view; style"},
                             {"X, B", "exposure; bloom"},
                             {"K", "quality"},
                             {"T", "tone mapper"},
                             {"R, L", "refinement; lamp solver"},
                             {"P", "print the view as options"},
                             {"Tab", "hide or show the panel"},
                             {"F1", "these keys"},
                             {"F10", "record frames for a video"},
                             {"F11", "full screen"},
                             {"F12", "screenshot"},
                             {"Esc", "leave, step by step; quit"}};

const int32_t key_help_count = HZ_COUNT(key_help);
