// The cartridge's answers in JSON.
#pragma once

#include "common/json.h"
#include "lawn/forecast.h"
#include "lawn/lawn.h"

namespace lawn {

// The lawn as Dave sees it, and his menu. Verdicts are null without a forecast.
void write_snapshot(Json& json, const Lawn& lawn, const Forecast* forecast);
// What outlasts this game, and the host's events numbered above `after`.
void write_report(Json& json, const Lawn& lawn, int32_t after);
void write_seeds(Json& json, const Lawn& lawn);
void write_forecast(Json& json, const Lawn& lawn, const Forecast& forecast);
// All of a scenario, hidden or not.
void write_inspection(Json& json, const Lawn& lawn);
// The game's figures, for the description (almanac.cpp).
void write_almanac(Json& json);

// Row by row, and in each cell from the ground up.
void for_each_plant(const Lawn& lawn, Cells cells, auto visit) {
    for_each_cell(cells, [&](Cell cell) {
        const Tile& tile = lawn.tile(cell);
        for (const Plant* plant : {&tile.base, &tile.main, &tile.shell}) {
            if (plant->present) visit(cell, *plant);
        }
    });
}

}  // namespace lawn
