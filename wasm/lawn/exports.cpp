// The cartridge's face to its host, and the only file that holds a game.
#include "common/port.h"
#include "dave_abi.h"
#include "lawn/chunks.h"
#include "lawn/commands.h"
#include "lawn/forecast.h"
#include "lawn/game.h"
#include "lawn/picture.h"
#include "lawn/reports.h"

namespace lawn {
namespace {

constinit Lawn the_lawn;
// Where a forecast is played and a save is read, so that neither can touch the game.
constinit Lawn the_spare;

template <NamedEnum... Enums>
void describe_enums(Json& json) {
    (json.enumeration<Enums>(), ...);
    for (const std::string_view label : std::array<std::string_view, 2>{"level", "furthest"}) {
        json.array(label, [&] {
            for (int32_t level = 0; level < level_count; ++level) json.value(level_name(level));
        });
    }
}

void describe(Json& json) {
    json.field("name", std::string_view("lawn"));
    json.field("ticks_per_second", ticks_per_second);
    describe_calls(json);
    json.object("enums", [&] {
        describe_enums<PlantKind, PlantState, PlantFlag, ZombieKind, ZombieState, ZombieFlag, BossState, ShotKind,
                       EffectKind, Scene, Ground, Obstacle, Mower, Source, Mode, Phase, Banner, Hint, TinSign>(json);
    });
    describe_frame(json, the_lawn);
    write_almanac(json);
}

}  // namespace
}  // namespace lawn

using cartridge::Json;
using lawn::the_lawn;
using lawn::the_spare;

int32_t dave_abi() { return DAVE_ABI_VERSION; }
dave_span dave_describe() { return Json::document(lawn::describe); }
dave_span dave_inbox() { return cartridge::inbox.span(); }
int32_t dave_start() { return cartridge::number_of(lawn::run_start(the_lawn)); }

dave_span dave_snapshot() {
    const lawn::Forecast forecast = lawn::forecast(the_lawn, the_spare, {});
    return Json::document([&](Json& json) { lawn::write_snapshot(json, the_lawn, &forecast); });
}

int32_t dave_apply_offer(int32_t offer) { return cartridge::number_of(lawn::run_offer(the_lawn, offer)); }
int32_t dave_input(int32_t command) { return cartridge::number_of(lawn::run_command(the_lawn, command)); }

int32_t dave_tick(int32_t ticks) {
    lawn::advance(the_lawn, ticks);
    return cartridge::number_of(the_lawn.status);
}

dave_span dave_frame(int32_t ticks) {
    lawn::advance(the_lawn, ticks);
    return lawn::pack_frame(the_lawn);
}

dave_span dave_query(int32_t query) {
    return Json::document([&](Json& json) { lawn::run_query(json, the_lawn, the_spare, query); });
}

dave_span dave_save() { return lawn::save(the_lawn); }

int32_t dave_load(int32_t size) {
    return cartridge::number_of(lawn::load(the_lawn, the_spare, cartridge::inbox.first(size)));
}
