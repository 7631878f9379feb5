// Enums that know their own names, so that C++, JSON and the frame layout share one list.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace cartridge {

template <size_t Count>
consteval std::array<std::string_view, Count> split_names(std::string_view list) {
    std::array<std::string_view, Count> names;
    for (auto& name : names) {
        name = list.substr(0, list.find(','));
        list.remove_prefix(name.size() == list.size() ? name.size() : name.size() + 2);
    }
    return names;
}

consteval size_t count_names(std::string_view list) {
    size_t count = 1;
    for (const char letter : list) count += letter == ',' ? 1 : 0;
    return count;
}

// `label` is the enum's key in the description. Saves hold the numbers, so only ever append a name.
#define NAMED_ENUM(Type, label, ...)                                                    \
    enum class Type : uint8_t { __VA_ARGS__ };                                          \
    constexpr std::string_view label_of(Type) { return label; }                         \
    inline constexpr auto Type##_names =                                                \
        ::cartridge::split_names<::cartridge::count_names(#__VA_ARGS__)>(#__VA_ARGS__); \
    constexpr const auto& names_of(Type) { return Type##_names; }

template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
inline constexpr int32_t count_of = static_cast<int32_t>(names_of(Enum{}).size());

template <NamedEnum Enum>
constexpr int32_t number_of(Enum value) {
    return static_cast<int32_t>(value);
}

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
    return names_of(value)[number_of(value)];
}

template <NamedEnum Enum>
constexpr bool is_valid(int32_t number) {
    return number >= 0 && number < count_of<Enum>;
}

template <NamedEnum Enum>
inline constexpr auto every = [] {
    std::array<Enum, count_of<Enum>> values{};
    for (int32_t number = 0; number < count_of<Enum>; ++number) values[number] = static_cast<Enum>(number);
    return values;
}();

template <NamedEnum Enum, class... Others>
constexpr bool is_any(Enum value, Others... others) {
    return ((value == others) || ...);
}

template <NamedEnum Enum>
struct EnumSet {
    static_assert(count_of<Enum> <= 64);
    uint64_t bits = 0;

    constexpr EnumSet() = default;
    constexpr EnumSet(std::initializer_list<Enum> members) {
        for (const Enum member : members) add(member);
    }
    constexpr bool has(Enum member) const { return ((bits >> number_of(member)) & 1) != 0; }
    constexpr void add(Enum member) { bits |= uint64_t{1} << number_of(member); }
    constexpr void add_if(bool condition, Enum member) { bits |= uint64_t{condition} << number_of(member); }
};

}  // namespace cartridge
