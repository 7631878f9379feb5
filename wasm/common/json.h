// Writes JSON into the outbox. Strings are the cartridge's own identifiers, so none needs escaping.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>

#include "common/named_enum.h"
#include "common/port.h"

namespace cartridge {

class Json {
public:
    // The whole answer: one object, whose fields `fill(json)` writes.
    static dave_span document(auto fill) {
        outbox.clear();
        Json json;
        json.object([&] { fill(json); });
        return outbox.span();
    }

    void object(auto fill) { enclose('{', fill, '}'); }
    void array(auto fill) { enclose('[', fill, ']'); }
    void object(std::string_view name, auto fill) { key(name).object(fill); }
    void array(std::string_view name, auto fill) { key(name).array(fill); }
    void field(std::string_view name, const auto& content) { key(name).value(content); }
    void field_or_null(std::string_view name, bool known, const auto& content) {
        known ? field(name, content) : key(name).null();
    }

    // An entry of the description's "enums".
    template <NamedEnum Enum>
    void enumeration() {
        field(label_of(Enum{}), names_of(Enum{}));
    }

    Json& key(std::string_view name) {
        value(name);
        outbox.put(':');
        needs_comma_ = false;
        return *this;
    }

    void null() { literal("null"); }
    void value(std::same_as<bool> auto truth) { literal(truth ? "true" : "false"); }
    void value(NamedEnum auto member) { value(name_of(member)); }

    void value(std::string_view text) {
        separate();
        outbox.put('"');
        outbox.put(text);
        outbox.put('"');
    }

    void value(int32_t number) {
        separate();
        if (number < 0) outbox.put('-');
        put_digits(number < 0 ? 0 - static_cast<uint32_t>(number) : static_cast<uint32_t>(number));
    }

    template <class Content>
    void value(const std::optional<Content>& content) {
        content ? value(*content) : null();
    }

    template <NamedEnum Enum>
    void value(EnumSet<Enum> members) {
        array([&] {
            for (const Enum member : every<Enum>) {
                if (members.has(member)) value(member);
            }
        });
    }

    template <std::ranges::range Items>
        requires(!std::convertible_to<Items, std::string_view>)
    void value(const Items& items) {
        array([&] {
            for (const auto& item : items) value(item);
        });
    }

private:
    static void put_digits(uint32_t number) {
        uint32_t place = 1;
        while (number / place >= 10) place *= 10;
        for (; place > 0; place /= 10) outbox.put('0' + number / place % 10);
    }

    void separate() {
        if (needs_comma_) outbox.put(',');
        needs_comma_ = true;
    }

    void literal(std::string_view text) {
        separate();
        outbox.put(text);
    }

    void enclose(char opening, auto fill, char closing) {
        separate();
        outbox.put(opening);
        needs_comma_ = false;
        fill();
        outbox.put(closing);
        needs_comma_ = true;
    }

    bool needs_comma_ = false;
};

}  // namespace cartridge
