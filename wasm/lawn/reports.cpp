#include "lawn/reports.h"

#include "lawn/garden.h"
#include "lawn/offers.h"
#include "lawn/sight.h"

namespace lawn {
namespace {

void for_each_row(Json& json, const Lawn& lawn, auto fields) {
    json.array("rows", [&] {
        for (int32_t row = 0; row < max_rows; ++row) {
            if (!lawn.has_row(row)) continue;
            json.object([&] {
                json.field("row", row);
                fields(row);
            });
        }
    });
}

void write_plants(Json& json, const Lawn& lawn, Cells cells, auto more_fields) {
    json.array("plants", [&] {
        for_each_plant(lawn, cells, [&](Cell cell, const Plant& plant) {
            json.object([&] {
                json.field("kind", plant.kind);
                json.field("row", cell.row);
                json.field("col", cell.col);
                more_fields(plant);
            });
        });
    });
}

void write_visible_zombies(Json& json, const Lawn& lawn, Cells hidden) {
    for (int32_t row = 0; row < max_rows; ++row) {
        std::array<int32_t, count_of<ZombieKind>> counts{};
        for (const Zombie& zombie : lawn.rows[row].zombies) {
            if (zombie.is_threat() && is_visible(zombie, hidden)) ++counts[number_of(zombie.kind)];
        }
        if (lawn.boss.health > 0 && row == lawn.shape().rows / 2) counts[number_of(ZombieKind::boss)] = 1;
        for (const ZombieKind kind : every<ZombieKind>) {
            if (counts[number_of(kind)] == 0) continue;
            json.object([&] {
                json.field("kind", kind);
                json.field("row", row);
                json.field("count", counts[number_of(kind)]);
            });
        }
    }
}

std::optional<std::string_view> subject_of(const Event& event) {
    if (event.kind == EventKind::zombie_beaten) return name_of(every<ZombieKind>[event.detail]);
    if (event.kind < EventKind::zombie_beaten) return name_of(every<PlantKind>[event.detail]);
    return std::nullopt;
}

void write_event(Json& json, const Event& event, auto more_fields) {
    json.object([&] {
        json.field("kind", event.kind);
        json.field_or_null("row", event.row != no_row, event.row);
        more_fields();
    });
}

void write_packet_kinds(Json& json, std::string_view name, const Lawn& lawn) {
    EnumSet<PlantKind> listed;
    json.array(name, [&] {
        for (const Packet& packet : lawn.packets) {
            if (!listed.has(packet.kind)) json.value(packet.kind);
            listed.add(packet.kind);
        }
    });
}

void write_collection(Json& json, const Lawn& lawn) {
    EnumSet<ZombieKind> met = zombies_met(lawn.furthest);
    met.bits |= lawn.seen.bits;
    json.field("owned", plants_owned(lawn.furthest));
    json.field("met", met);
}

void write_scene(Json& json, const Lawn& lawn, const Forecast* forecast) {
    const Cells hidden = hidden_cells(lawn);
    const bool storm = lawn.weather.storm;
    json.field("level", level_name(lawn.level));
    json.field("wave", lawn.waves.number);
    json.field("waves", lawn.rules().waves);
    json.field("difficulty", difficulty_of(lawn.level));
    json.field("sun", lawn.sun);
    json.field("scene", lawn.shape().roof ? Scene::roof : lawn.scene);
    json.field("fog", !storm && (hidden & lawn.cells()) != 0);
    json.field("storm", storm);
    json.field("graves", std::popcount(cells_with(lawn, Obstacle::grave) & ~hidden));
    json.field("craters", std::popcount(cells_with(lawn, Obstacle::crater) & ~hidden));
    for_each_row(json, lawn, [&](int32_t row) {
        json.field("water", lawn.is_water(row));
        json.field("mower", lawn.rows[row].mower == Mower::parked);
        json.field("verdict", forecast && !storm ? std::optional(forecast->rows[row].verdict()) : std::nullopt);
    });
    write_plants(json, lawn, all_cells & ~hidden,
                 [&](const Plant& plant) { json.field("health", percent(plant.health, spec_of(plant.kind).health)); });
    storm ? json.key("zombies").null() : json.array("zombies", [&] { write_visible_zombies(json, lawn, hidden); });
    write_packet_kinds(json, "seeds", lawn);
    write_collection(json, lawn);
    json.array("events", [&] {
        for (const Event& event : lawn.recent)
            write_event(json, event, [&] { json.field("subject", subject_of(event)); });
    });
}

void write_menu(Json& json, const Lawn& lawn) {
    for (const Offer offer : every<Offer>) {
        if (check_offer(lawn, offer) != Refusal::none) continue;
        json.object([&] {
            json.field("kind", offer);
            if (offer != Offer::cherry_trade) return;
            json.field("min_price", cherry_prices(lawn).low);
            json.field("max_price", cherry_prices(lawn).high);
        });
    }
}

void write_zombie(Json& json, const Lawn& lawn, const Zombie& zombie) {
    json.field("kind", zombie.kind);
    json.field("row", zombie.row);
    json.field("x", (zombie.x + pixel / 2) / pixel);
    json.field("state", zombie.state);
    json.field("since", zombie.state_at);
    json.field("health", std::max(zombie.health, 0));
    json.field("armor", zombie.armor);
    json.field("gear", zombie.gear);
    json.field("beaten", zombie.beaten);
    json.field("hypnotized", zombie.hypnotized);
    json.field("chilled", std::max(zombie.chilled_until - lawn.tick, 0));
    json.field("stopped", std::max({zombie.frozen_until, zombie.buttered_until, lawn.tick}) - lawn.tick);
}

}  // namespace

void write_snapshot(Json& json, const Lawn& lawn, const Forecast* forecast) {
    json.object("snapshot", [&] { write_scene(json, lawn, forecast); });
    json.array("offers", [&] { write_menu(json, lawn); });
}

void write_report(Json& json, const Lawn& lawn, int32_t after) {
    json.field("level", level_name(lawn.level));
    json.field("next_level", level_name((lawn.level + 1) % level_count));
    json.field("reward", lawn.rules().reward.name());
    json.field("offers_used", static_cast<int32_t>(lawn.dave.used.bits));
    json.field("given_sun", lawn.dave.given_sun);
    json.field("tin_closed", lawn.dave.tin_closed);
    json.field_or_null("tin_contents", is_any(lawn.tin.phase, TinPhase::bought, TinPhase::peeked), lawn.tin.contents);
    json.field("last_event", lawn.last_id.notice);
    json.array("events", [&] {
        for (int32_t number = lawn.last_id.notice - lawn.notices.size(); const Event& event : lawn.notices) {
            if (++number <= after) continue;
            write_event(json, event, [&] {
                json.field("number", number);
                json.field("amount", event.detail);
            });
        }
    });
}

void write_seeds(Json& json, const Lawn& lawn) {
    json.field("slots", seed_slots(lawn.furthest));
    json.array("chosen", [&] {
        for (const Packet& packet : lawn.packets) {
            if (packet.source == Source::bank) json.value(packet.kind);
        }
    });
    json.field("zombies", cast_of(lawn.level));
    write_collection(json, lawn);
}

void write_forecast(Json& json, const Lawn& lawn, const Forecast& forecast) {
    json.field("ticks", forecast.ticks);
    json.field_or_null("refusal", forecast.refusal != Refusal::none, forecast.refusal);
    for_each_row(json, lawn, [&](int32_t row) {
        const Outlook& outlook = forecast.rows[row];
        json.field("verdict", outlook.verdict());
        json.field("breach", outlook.breach);
        json.field("cleared", outlook.cleared);
        json.field("plants_lost", outlook.plants_lost);
        json.field("sun_lost", outlook.sun_lost);
        json.field("nearest", outlook.nearest);
        json.field("health_left", outlook.health_left);
    });
}

void write_inspection(Json& json, const Lawn& lawn) {
    json.field("ticks", lawn.tick);
    json.field("outcome", lawn.status);
    json.field("sun", lawn.sun);
    json.field("recruited", lawn.siege.spawned);
    write_plants(json, lawn, all_cells, [&](const Plant& plant) {
        json.field("state", plant.state);
        json.field("since", plant.state_at);
        json.field("health", plant.health);
    });
    json.array("zombies", [&] {
        lawn.for_each_zombie([&](const Zombie& zombie) {
            if (zombie.state != ZombieState::gone) json.object([&] { write_zombie(json, lawn, zombie); });
        });
    });
}

}  // namespace lawn
