// The figures that the cartridge tells its host, so that none need stand anywhere else.
#include "lawn/offers.h"
#include "lawn/reports.h"
#include "lawn/tin.h"

namespace lawn {
namespace {

std::optional<std::string_view> unlocked_by(PlantKind kind) {
    for (int32_t level = 0; level < level_count; ++level) {
        if (adventure::levels[level].reward.plant == kind) return level_name(level);
    }
    return std::nullopt;
}

void write_entry(Json& json, PlantKind kind) {
    const PlantSpec& spec = spec_of(kind);
    json.field("cost", spec.cost);
    json.field("recharge", spec.recharge);
    json.field("health", spec.health);
    json.field("damage", spec.damage);
    json.field("interval", spec.interval);
    json.field("mushroom", is_mushroom(kind));
    json.field("aquatic", is_aquatic(kind));
    json.field("unlocked_by", unlocked_by(kind));
}

void write_entry(Json& json, ZombieKind kind) {
    const ZombieSpec& spec = spec_of(kind);
    json.field("body", spec.body);
    json.field("helmet", spec.wears == Armor::helmet ? spec.armor : 0);
    json.field("shield", spec.wears == Armor::shield ? spec.armor : 0);
    json.field("speed", spec.speed.middle());
    json.field("points", spec.points);
    json.field("first_level", level_name(first_level_of(kind)));
}

void write_entry(Json& json, Scene scene) {
    const SceneSpec& spec = spec_of(scene);
    json.field("rows", spec.rows);
    json.field("top", spec.top / pixel);
    json.field("row_height", spec.row_height / pixel);
    json.array("water", [&] {
        for (int32_t row = pool_rows.low; spec.pool && row <= pool_rows.high; ++row) json.value(row);
    });
    json.field("roof", spec.roof);
    json.field("night", spec.night);
}

template <NamedEnum Kind>
void write_entries(Json& json, std::string_view name) {
    json.object(name, [&] {
        for (const Kind kind : every<Kind>) json.object(name_of(kind), [&] { write_entry(json, kind); });
    });
}

void write_level(Json& json, int32_t level) {
    const LevelSpec& spec = adventure::levels[level];
    json.field("name", level_name(level));
    json.field("scene", spec.scene);
    json.field("mode", spec.mode);
    json.field("waves", spec.waves);
    json.field("flags", flag_count(level));
    json.field("zombies", cast_of(level));
    json.field("reward", spec.reward.name());
    json.field("difficulty", difficulty_of(level));
    json.field("fog", spec.fog);
    json.field("storm", spec.storm);
    json.field("conveyor", spec.has_belt());
}

}  // namespace

void write_almanac(Json& json) {
    write_entries<PlantKind>(json, "plants");
    write_entries<ZombieKind>(json, "zombies");
    write_entries<Scene>(json, "scenes");
    json.array("levels", [&] {
        for (int32_t level = 0; level < level_count; ++level) json.object([&] { write_level(json, level); });
    });
    json.object("board", [&] {
        json.field("width", board_width / pixel);
        json.field("height", board_height / pixel);
        json.field("left", lawn_left / pixel);
        json.field("columns", columns);
        json.field("column_width", column_width / pixel);
        json.field("bowling_columns", bowling_columns);
        json.field("footing", footing / pixel);
        json.field("ridge", ridge / pixel);
        json.field("slope", roof_slope);
    });
    json.object("tin", [&] {
        json.field("price", tin_price);
        json.field("min_sun", tin_min_sun);
    });
    json.field("gift_of_sun", gift_of_sun);
}

}  // namespace lawn
