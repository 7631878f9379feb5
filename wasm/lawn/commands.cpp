#include "lawn/commands.h"

#include "lawn/forecast.h"
#include "lawn/game.h"
#include "lawn/garden.h"
#include "lawn/offers.h"
#include "lawn/packets.h"
#include "lawn/reports.h"
#include "lawn/scenario.h"
#include "lawn/sun.h"
#include "lawn/tin.h"
#include "lawn/tutorial.h"
#include "lawn/vases.h"
#include "lawn/whack.h"

namespace lawn {
namespace {

struct Parameter {
    std::string_view name;
    Range range{INT32_MIN, INT32_MAX};
};

template <NamedEnum Enum>
constexpr Parameter named_parameter{label_of(Enum{}), {0, count_of<Enum> - 1}};

constexpr Parameter switch_named(std::string_view name) { return {name, {0, 1}}; }

constexpr Parameter row_parameter{"row", {0, max_rows - 1}};
constexpr Parameter col_parameter{"col", {0, columns - 1}};
constexpr Parameter plant_parameter = named_parameter<PlantKind>;
constexpr Parameter zombie_parameter = named_parameter<ZombieKind>;

// Unused places have no name.
using Parameters = std::array<Parameter, 7>;

// An argument is read only after all have been checked against their parameters.
int32_t number_at(int32_t index) { return inbox.argument(index); }
bool switch_at(int32_t index) { return number_at(index) != 0; }
Cell cell_at(int32_t index) { return {number_at(index), number_at(index + 1)}; }
PlantKind plant_at(int32_t index) { return every<PlantKind>[number_at(index)]; }
ZombieKind zombie_at(int32_t index) { return every<ZombieKind>[number_at(index)]; }

bool arguments_fit(std::span<const Parameter> parameters) {
    for (int32_t index = 0; index < std::ssize(parameters); ++index) {
        if (!parameters[index].range.holds(number_at(index))) return false;
    }
    return true;
}

void describe_parameters(Json& json, std::string_view name, std::span<const Parameter> parameters) {
    json.array(name, [&] {
        for (const Parameter& parameter : parameters) {
            if (!parameter.name.empty()) json.value(parameter.name);
        }
    });
}

// clang-format off
constexpr auto start_parameters = std::to_array<Parameter>({
    {"level", {0, level_count - 1}}, {"furthest", {0, level_count - 1}}, {"seed"}, switch_named("tutorial"),
    {"salt"}, {"cycle", {0, last_tick}}, switch_named("given_sun"), switch_named("tin_closed"),
    {"offers_used", {0, (1 << count_of<Offer>) - 1}},
    switch_named("scenario"), named_parameter<Scene>, switch_named("mowers"), {"fog", {0, columns - 1}},
    switch_named("storm"),
});

enum class When : uint8_t { choosing, playing, always, scenario };

struct Command {
    std::string_view name;
    When when;
    Parameters parameters;
    Refusal (*run)(Lawn&);
};

constexpr auto commands = std::to_array<Command>({
    {"choose", When::choosing, {plant_parameter}, [](Lawn& lawn) { return choose(lawn, plant_at(0)); }},
    {"unchoose", When::choosing, {plant_parameter}, [](Lawn& lawn) { return unchoose(lawn, plant_at(0)); }},
    {"suggest_seeds", When::choosing, {}, suggest_seeds},
    {"begin", When::choosing, {}, begin},
    {"plant", When::playing, {Parameter{"slot"}, row_parameter, col_parameter},
     [](Lawn& lawn) { return plant_packet(lawn, number_at(0), cell_at(1)); }},
    {"shovel", When::playing, {row_parameter, col_parameter}, [](Lawn& lawn) { return dig(lawn, cell_at(0)); }},
    {"collect", When::playing, {Parameter{"id"}}, [](Lawn& lawn) { return collect_sun(lawn, number_at(0)); }},
    {"collect_all", When::playing, {}, collect_all_sun},
    {"whack", When::playing, {Parameter{"x", {-200, 1000}}, Parameter{"y", {-200, 800}}},
     [](Lawn& lawn) { return whack(lawn, number_at(0) * pixel, number_at(1) * pixel); }},
    {"break_vase", When::playing, {row_parameter, col_parameter},
     [](Lawn& lawn) { return break_vase(lawn, cell_at(0)); }},
    {"give_sun", When::always, {}, give_sun},
    {"peek_tin", When::always, {}, peek_tin},
    {"tutorial", When::always, {switch_named("on")}, [](Lawn& lawn) { return set_tutorial(lawn, switch_at(0)); }},

    {"place_plant", When::scenario, {plant_parameter, row_parameter, col_parameter},
     [](Lawn& lawn) { return place_plant(lawn, plant_at(0), cell_at(1)); }},
    {"place_zombie", When::scenario,
     {zombie_parameter, row_parameter, Parameter{"x", {0, 900}}, Parameter{"health", {0, 1'000'000}},
      switch_named("held"), switch_named("chilled")},
     [](Lawn& lawn) {
         return place_zombie(lawn, {zombie_at(0), number_at(1), number_at(2) * pixel, number_at(3), switch_at(4),
                                    switch_at(5)});
     }},
    {"place_obstacle", When::scenario, {named_parameter<Obstacle>, row_parameter, col_parameter},
     [](Lawn& lawn) { return place_obstacle(lawn, every<Obstacle>[number_at(0)], cell_at(1)); }},
    {"add_packet", When::scenario, {plant_parameter},
     [](Lawn& lawn) { return add_single(lawn, plant_at(0), Source::gift) ? Refusal::none : Refusal::bank_full; }},
    {"add_recruit", When::scenario, {zombie_parameter, row_parameter},
     [](Lawn& lawn) { return add_recruit(lawn, zombie_at(0), number_at(1)); }},
    {"besiege", When::scenario, {Parameter{"zombies", {0, max_zombies}}},
     [](Lawn& lawn) {
         lawn.siege.strength = number_at(0);
         return Refusal::none;
     }},
});
// clang-format on

void answer_forecast(Json& json, const Lawn& lawn, Lawn& spare) {
    const Question question{.horizon = number_at(0) == 0 ? default_horizon : number_at(0),
                            .rows = number_at(1) == 0 ? all_rows : number_at(1),
                            .plant = switch_at(2) ? std::optional(plant_at(3)) : std::nullopt,
                            .cell = cell_at(4),
                            .delay = number_at(6)};
    write_forecast(json, lawn, forecast(lawn, spare, question));
}

struct Query {
    std::string_view name;
    Parameters parameters;
    void (*answer)(Json&, const Lawn&, Lawn& spare);
};

// clang-format off
constexpr auto queries = std::to_array<Query>({
    {"report", {Parameter{"after"}}, [](Json& json, const Lawn& lawn, Lawn&) { write_report(json, lawn, number_at(0)); }},
    {"seeds", {}, [](Json& json, const Lawn& lawn, Lawn&) { write_seeds(json, lawn); }},
    {"glance", {}, [](Json& json, const Lawn& lawn, Lawn&) { write_snapshot(json, lawn, nullptr); }},
    {"forecast", {Parameter{"ticks", {0, max_horizon}}, Parameter{"rows", {0, all_rows}}, switch_named("place"),
                  plant_parameter, row_parameter, col_parameter, Parameter{"delay", {0, 500}}}, answer_forecast},
    {"inspect", {}, [](Json& json, const Lawn& lawn, Lawn&) {
         lawn.scenario ? write_inspection(json, lawn) : json.field("refusal", Refusal::scenario_only);
     }},
});
// clang-format on

Refusal check_moment(const Lawn& lawn, When when) {
    if (when == When::scenario && !lawn.scenario) return Refusal::scenario_only;
    if (lawn.status != Status::running) return Refusal::game_over;
    if (when == When::choosing && lawn.phase != Phase::choosing) return Refusal::not_choosing;
    return when == When::playing && lawn.phase != Phase::playing ? Refusal::still_choosing : Refusal::none;
}

bool is_listed(const auto& table, int32_t number) {
    return number >= 0 && number < std::ssize(table) && arguments_fit(table[number].parameters);
}

}  // namespace

Refusal run_start(Lawn& lawn) {
    if (!arguments_fit(start_parameters)) return Refusal::bad_argument;
    Dealings dave{number_at(4), number_at(5), switch_at(6), switch_at(7), {}};
    dave.used.bits = number_at(8);
    start(lawn, {number_at(0), number_at(1), number_at(2), switch_at(3), dave, switch_at(9),
                 every<Scene>[number_at(10)], switch_at(11), number_at(12), switch_at(13)});
    return Refusal::none;
}

Refusal run_command(Lawn& lawn, int32_t number) {
    if (!is_listed(commands, number)) return Refusal::bad_argument;
    const Refusal refusal = check_moment(lawn, commands[number].when);
    return refusal == Refusal::none ? commands[number].run(lawn) : refusal;
}

Refusal run_offer(Lawn& lawn, int32_t number) {
    return is_valid<Offer>(number) ? apply_offer(lawn, every<Offer>[number], number_at(0)) : Refusal::bad_argument;
}

void run_query(Json& json, const Lawn& lawn, Lawn& spare, int32_t number) {
    is_listed(queries, number) ? queries[number].answer(json, lawn, spare)
                               : json.field("refusal", Refusal::bad_argument);
}

void describe_calls(Json& json) {
    describe_parameters(json, "start", start_parameters);
    json.object("commands", [&] {
        for (const Command& command : commands) describe_parameters(json, command.name, command.parameters);
    });
    json.object("queries", [&] {
        for (const Query& query : queries) describe_parameters(json, query.name, query.parameters);
    });
    json.object("offers", [&] {
        for (const Offer offer : every<Offer>) {
            describe_parameters(json, name_of(offer),
                                std::array{offer == Offer::cherry_trade ? Parameter{"price"} : Parameter{}});
        }
    });
    json.field("refusals", std::span(names_of(Refusal{})).subspan(1));
}

}  // namespace lawn
