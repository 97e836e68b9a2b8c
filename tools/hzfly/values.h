// Parsers for numbers that have a range. Each takes it from its option's help, which must begin
// "LOW to HIGH", so that what is checked is what is said.
#ifndef HZ_TOOLS_VALUES_H
#define HZ_TOOLS_VALUES_H

#include "tools/common/cli.h"

cli_parser parse_in_range; // as many floats as the form has, with commas between
cli_parser parse_whole;    // int32_t
cli_parser parse_span;     // two floats, the lower first; one stands for both
cli_parser parse_spots;    // spots, with slashes between
cli_parser parse_area;     // three doubles: x, z and a radius above zero

#endif
