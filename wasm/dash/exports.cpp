// Dash as its host sees it: description, frame, save and the ABI's functions.
#include <bit>
#include <ranges>

#include "common/frame.h"
#include "common/small_save.h"
#include "dash/forecast.h"
#include "dash/game.h"

namespace dash {
namespace {

using std::string_view_literals::operator""sv;

NAMED_ENUM(Command, "command", steer, jump, act)
NAMED_ENUM(Refusal, "refusal", bad_argument, game_over, damaged_save, newer_save)

constexpr SaveFormat format{"DASH", 1};

constinit Game game;
constinit Course course;

constexpr int32_t refuse(Refusal refusal) { return number_of(refusal) + 1; }

// The numbers below `count` whose things stand on the screen.
auto on_screen(int32_t count, auto x_of) {
    return std::views::iota(0, count) |
           std::views::filter([=, left = camera(game, course)](int32_t index) { return in_view(x_of(index), left); });
}

void draw_head(auto& frame) {
    frame.u8("status", game.status());
    frame.u8("news", 0);
    frame.u32("tick", game.tick);
    frame.named("fate", game.fate);
    frame.u8("suns_taken", std::popcount(game.suns_taken));
    frame.i32("camera", camera(game, course));
    frame.i32("goal", course.goal);
    frame.i32("x", game.gnome.feet.x);
    frame.i16("y", game.gnome.feet.y);
    frame.i16("speed_x", game.gnome.speed.x);
    frame.i16("speed_y", game.gnome.speed.y);
    frame.flag("grounded", game.gnome.grounded);
}

void draw_column(auto& frame, int32_t column) {
    frame.u8("column", column);
    for (const Tile kind : every<Tile> | std::views::drop(1)) {
        uint64_t mask = 0;
        for (int32_t row = 0; row < rows; ++row) mask |= uint64_t{course.tiles[column][row] == kind} << row;
        frame.bits(name_of(kind), mask, bit_count<rows>);
    }
}

void draw(auto& frame) {
    const auto column_x = [](int32_t column) { return (column * tile) + (tile / 2); };
    const auto snail_x = [](int32_t index) { return game.snails[index].feet.x; };
    const auto sun_x = [](int32_t index) { return course.suns[index].x; };
    frame.head([&] { draw_head(frame); });
    frame.list("columns", on_screen(course.columns, column_x), [&](int32_t column) { draw_column(frame, column); });
    frame.list("snails", on_screen(game.snails.size(), snail_x), [&](int32_t index) {
        frame.u8("id", index);
        frame.i32("x", game.snails[index].feet.x);
        frame.i16("y", game.snails[index].feet.y);
        frame.i8("heading", game.snails[index].heading);
        frame.flag("stomped", game.snails[index].stomped);
    });
    frame.list("suns", on_screen(course.suns.size(), sun_x), [&](int32_t index) {
        frame.u8("id", index);
        frame.i32("x", course.suns[index].x);
        frame.i16("y", course.suns[index].y);
        frame.flag("taken", ((game.suns_taken >> index) & 1) != 0);
    });
}

// Everything but the seed, from which the course and the number of snails follow.
void persist(auto& field, Game& state) {
    field(state.tick, 0, game_ticks);
    field(state.fate);
    field(state.suns_taken);
    field(state.controls.heading, -1, 1);
    field(state.controls.run);
    field(state.controls.jump_wish, 0, grace_ticks);
    field(state.controls.action_left, 0, action_ticks);
    field(state.controls.action_waits);
    field(state.controls.next_action);
    field(state.gnome.feet.x, 0, most_columns * tile);
    field(state.gnome.feet.y, -rows * tile, 2 * rows * tile);
    field(state.gnome.speed.x, -run_speed, run_speed);
    field(state.gnome.speed.y, -running_jump_speed, fastest_fall);
    field(state.gnome.grounded);
    field(state.gnome.grace, 0, grace_ticks);
    for (Snail& snail : state.snails) {
        field(snail.feet.x, 0, most_columns * tile);
        field(snail.heading, -1, 1);
        field(snail.stomped);
    }
}

void describe(Json& json) {
    json.field("name", "dash");
    json.field("ticks_per_second", ticks_per_second);
    json.field("start", std::array{"seed"sv});
    json.object("commands", [&] {
        json.field(name_of(Command::steer), std::array{"heading"sv, "run"sv});
        json.array(name_of(Command::jump), [] {});
        json.field(name_of(Command::act), std::array{"action"sv});
    });
    json.object("queries", [&] { json.field("forecast", landing_arguments); });
    json.field("refusals", names_of(Refusal{}));
    json.object("enums", [&] {
        json.enumeration<Action>();
        json.enumeration<Fate>();
    });
    FrameLayout::describe(json, [](auto& frame) { draw(frame); });
    json.object("physics", [&] {
        json.field("pixel", pixel);
        json.field("tile", tile);
        json.field("gravity", gravity);
        json.field("walk", walk_speed);
        json.field("run", run_speed);
        json.field("jump", jump_speed);
        json.field("running_jump", running_jump_speed);
    });
    json.field("rows", rows);
    json.field("view_columns", view_columns);
    json.field("game_ticks", game_ticks);
    json.field("horizon", horizon);
}

bool obey_command(Command command, int32_t first, int32_t second) {
    switch (command) {
        case Command::steer:
            if (first < -1 || first > 1) return false;
            steer(game, first, second != 0);
            break;
        case Command::jump: wish_to_jump(game); break;
        case Command::act:
            if (!is_valid<Action>(first)) return false;
            queue_action(game, static_cast<Action>(first));
            break;
    }
    return true;
}

}  // namespace
}  // namespace dash

using namespace dash;

int32_t dave_abi() { return DAVE_ABI_VERSION; }
dave_span dave_describe() { return Json::document(describe); }
dave_span dave_inbox() { return inbox.span(); }
dave_span dave_query(int32_t /*query*/) { return forecast(game, course); }

int32_t dave_start() {
    course = make_course(inbox.argument(0));
    game = new_game(inbox.argument(0), course);
    return 0;
}

int32_t dave_input(int32_t command) {
    if (game.status() != DAVE_RUNNING) return refuse(Refusal::game_over);
    const bool obeyed =
        is_valid<Command>(command) && obey_command(static_cast<Command>(command), inbox.argument(0), inbox.argument(1));
    return obeyed ? 0 : refuse(Refusal::bad_argument);
}

int32_t dave_tick(int32_t ticks) {
    play_until(game, course, ticks, [] { return false; });
    return game.status();
}

dave_span dave_frame(int32_t ticks) {
    dave_tick(ticks);
    return FramePacker::pack([](auto& frame) { draw(frame); });
}

dave_span dave_save() {
    return write_single_record(format, [](auto& field) {
        field(game.seed, INT32_MIN, INT32_MAX);
        persist(field, game);
    });
}

int32_t dave_load(int32_t size) {
    Game loaded;
    const SaveFault fault = read_single_record(format, inbox.first(size), [&](auto& field) {
        field(loaded.seed, INT32_MIN, INT32_MAX);
        loaded = new_game(loaded.seed, make_course(loaded.seed));
        persist(field, loaded);
    });
    if (fault != SaveFault::none)
        return refuse(fault == SaveFault::newer ? Refusal::newer_save : Refusal::damaged_save);
    game = loaded;
    course = make_course(game.seed);
    return 0;
}
