// The arc of each action, found by playing it on a copy of the game that holds only what is on the screen.
#pragma once

#include <optional>

#include "common/json.h"
#include "common/landing.h"
#include "dash/game.h"

namespace dash {

inline constexpr int32_t horizon = ticks_per_second;

// Whatever is out of sight becomes a pit.
inline void forget_unseen(Game& game, Course& course) {
    const int32_t left = camera(game, course);
    for (int32_t column = 0; column < most_columns; ++column) {
        if (!in_view((column * tile) + (tile / 2), left)) course.tiles[column] = {};
    }
    if (!in_view(course.goal, left)) course.goal = INT32_MAX;
    course.columns = in_view(course.columns * tile, left) ? course.columns : most_columns;
    course.suns.clear();
    game.snails.remove_if([&](const Snail& snail) { return !in_view(snail.feet.x, left); });
}

// Runs until `done`, the end of the game or the limit, and counts the ticks.
inline int32_t play_until(Game& game, const Course& course, int32_t limit, auto done) {
    int32_t ticks = 0;
    for (; ticks < limit && game.fate == Fate::alive && !done(); ++ticks) step(game, course);
    return ticks;
}

// The action, if any, is given after `delay` ticks and played out, and then the gnome stands still.
// "harm" counts the ticks from the action's end to his, up to the horizon.
inline void write_outcome(Json& json, Game game, const Course& course, std::optional<Action> action, int32_t delay) {
    const auto never = [] { return false; };
    const auto played_out = [&] { return !game.controls.action_waits && game.controls.action_left == 0; };
    int32_t ticks = play_until(game, course, delay, never);
    if (action) queue_action(game, *action);
    ticks += play_until(game, course, 4 * horizon, played_out);
    json.field("ticks", ticks);
    json.field("x", game.gnome.feet.x);
    const int32_t harm = play_until(game, course, horizon, never);
    // A slide off the edge is past saving long before the fall ends.
    const int32_t time_to_act = game.fate == Fate::fell ? 0 : harm;
    json.field("harm", game.fate == Fate::home ? horizon : time_to_act);
    json.field("fate", game.fate);
}

inline dave_span forecast(Game game, Course course) {
    forget_unseen(game, course);
    return Json::document([&](Json& json) {
        Game falling = game;
        json.field("airborne_for", play_until(falling, course, horizon, [&] { return falling.gnome.grounded; }));
        json.object("left_alone", [&] { write_outcome(json, game, course, std::nullopt, 0); });
        json.object("actions", [&] {
            for (const Action action : every<Action>) {
                json.array(name_of(action), [&] {
                    for_each_landing(
                        [&](int32_t delay) { json.object([&] { write_outcome(json, game, course, action, delay); }); });
                });
            }
        });
    });
}

}  // namespace dash
