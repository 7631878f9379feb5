// What each move would lead to, found by playing it on a copy of the game.
#pragma once

#include <optional>

#include "common/json.h"
#include "common/landing.h"
#include "crossing/game.h"

namespace crossing {

inline constexpr int32_t horizon = 3 * ticks_per_second;

// The frog stays put for `delay` ticks, hops unless there is no direction, and then stays put again.
// "harm" counts the ticks from the hop to its death, up to the horizon.
inline void write_outcome(Json& json, Game game, const Traffic& traffic, std::optional<Direction> direction,
                          int32_t delay) {
    const auto alive = [&] { return game.frog.fate == Fate::alive; };
    for (int32_t tick = 0; tick < delay && alive(); ++tick) step(game, traffic);
    const bool blocked = alive() && direction && !game.can_hop(*direction);
    if (direction && game.can_hop(*direction)) hop(game, traffic, *direction);
    while (game.frog.hop_waits) step(game, traffic);
    json.field("blocked", blocked);
    json.field("x", game.frog.x);
    json.field("row", game.frog.row);
    int32_t harm = 0;
    for (; harm < horizon && alive(); ++harm) step(game, traffic);
    json.field("harm", game.frog.fate == Fate::home ? horizon : harm);
    json.field("fate", game.frog.fate);
}

inline dave_span forecast(const Game& game, const Traffic& traffic) {
    return Json::document([&](Json& json) {
        const auto write_move = [&](std::string_view name, std::optional<Direction> direction) {
            json.array(name, [&] {
                for_each_landing(
                    [&](int32_t delay) { json.object([&] { write_outcome(json, game, traffic, direction, delay); }); });
            });
        };
        for (const Direction direction : every<Direction>) {
            if (game.can_hop(direction)) write_move(name_of(direction), direction);
        }
        write_move("wait", std::nullopt);
    });
}

}  // namespace crossing
