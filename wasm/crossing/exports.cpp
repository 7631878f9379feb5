// Crossing as its host sees it: description, frame, save and the ABI's functions.
#include "common/frame.h"
#include "common/small_save.h"
#include "crossing/forecast.h"
#include "crossing/game.h"

namespace crossing {
namespace {

using std::string_view_literals::operator""sv;

NAMED_ENUM(Refusal, "refusal", bad_argument, game_over, blocked, damaged_save, newer_save)

constexpr SaveFormat format{"FROG", 1};

constinit Game game;
constinit Traffic traffic;

constexpr int32_t refuse(Refusal refusal) { return number_of(refusal) + 1; }

int32_t begin(const Game& state) {
    game = state;
    traffic = make_traffic(game.seed);
    return 0;
}

void draw(auto& frame) {
    frame.head([&] {
        EnumSet<Direction> hops;
        for (const Direction direction : every<Direction>) hops.add_if(game.can_hop(direction), direction);
        frame.u8("status", game.status());
        frame.u8("news", 0);
        frame.u32("tick", game.tick);
        frame.u8("pads", game.pads);
        frame.u8("deaths", game.deaths);
        frame.bits("filled", game.filled, bit_count<pad_count>);
        frame.i16("x", game.frog.x);
        frame.u8("row", game.frog.row);
        frame.named("facing", game.frog.facing);
        frame.named("fate", game.frog.fate);
        frame.u8("busy", game.frog.busy);
        frame.bits("hops", hops.bits, bit_count<count_of<Direction>>);
    });
    frame.list("movers", traffic, [&](const Mover& mover) {
        frame.named("kind", mover.kind);
        frame.u8("row", mover.row);
        frame.i16("x", mover.centre(game.tick));
        frame.u16("length", mover.length);
        frame.i8("speed", mover.speed);
        frame.flag("dives", mover.dives);
        frame.u8("depth", mover.depth(game.tick));
    });
}

void persist(auto& field, Game& state) {
    field(state.seed, INT32_MIN, INT32_MAX);
    field(state.tick, 0, game_ticks);
    field(state.pads, 0, UINT8_MAX);
    field(state.deaths, 0, first_lives);
    field(state.filled, 0, (1 << pad_count) - 1);
    field(state.frog.x, 0, width);
    field(state.frog.row, 0, rows - 1);
    field(state.frog.facing);
    field(state.frog.fate);
    field(state.frog.busy, 0, longest_pause);
    field(state.frog.hop_waits);
    field(state.frog.next_hop);
}

void describe(Json& json) {
    json.field("name", "crossing");
    json.field("ticks_per_second", ticks_per_second);
    json.field("start", std::array{"seed"sv});
    json.object("commands", [&] { json.field("hop", std::array{"direction"sv}); });
    json.object("queries", [&] { json.field("forecast", landing_arguments); });
    json.field("refusals", names_of(Refusal{}));
    json.object("enums", [&] {
        json.enumeration<Direction>();
        json.enumeration<Fate>();
        json.enumeration<Kind>();
    });
    FrameLayout::describe(json, [](auto& frame) { draw(frame); });
    json.object("board", [&] {
        json.field("cell", cell);
        json.field("columns", columns);
        json.field("rows", grounds);
        json.field("pads", pad_centres);
        json.field("pad_reach", pad_reach);
        json.field("frog_radius", frog_radius);
    });
    json.field("game_ticks", game_ticks);
    json.field("hop_ticks", hop_ticks);
    json.field("lives", first_lives);
    json.field("horizon", horizon);
}

}  // namespace
}  // namespace crossing

using namespace crossing;

int32_t dave_abi() { return DAVE_ABI_VERSION; }
dave_span dave_describe() { return Json::document(describe); }
dave_span dave_inbox() { return inbox.span(); }
int32_t dave_start() { return begin({.seed = inbox.argument(0), .frog = {}}); }
dave_span dave_query(int32_t /*query*/) { return forecast(game, traffic); }

int32_t dave_input(int32_t command) {
    if (command != 0 || !is_valid<Direction>(inbox.argument(0))) return refuse(Refusal::bad_argument);
    const auto direction = static_cast<Direction>(inbox.argument(0));
    if (game.status() != DAVE_RUNNING) return refuse(Refusal::game_over);
    if (!game.can_hop(direction)) return refuse(Refusal::blocked);
    hop(game, traffic, direction);
    return 0;
}

int32_t dave_tick(int32_t ticks) {
    for (; ticks > 0 && game.status() == DAVE_RUNNING; --ticks) step(game, traffic);
    return game.status();
}

dave_span dave_frame(int32_t ticks) {
    dave_tick(ticks);
    return FramePacker::pack([](auto& frame) { draw(frame); });
}

dave_span dave_save() {
    return write_single_record(format, [](auto& field) { persist(field, game); });
}

int32_t dave_load(int32_t size) {
    Game loaded;
    const SaveFault fault = read_single_record(format, inbox.first(size), [&](auto& field) {
        persist(field, loaded);
        field.expect(loaded.frog.fate != Fate::alive || grounds[loaded.frog.row] != Ground::pads);
    });
    if (fault == SaveFault::none) return begin(loaded);
    return refuse(fault == SaveFault::newer ? Refusal::newer_save : Refusal::damaged_save);
}
