// A list with a fixed capacity. Adding never moves an item, so references and running loops stay valid.
#pragma once

#include <array>
#include <cstdint>

namespace cartridge {

template <class Item, int32_t Capacity>
class FixedList {
public:
    static constexpr int32_t capacity = Capacity;

    constexpr int32_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr bool full() const { return size_ == Capacity; }
    constexpr Item* begin() { return items_.data(); }
    constexpr Item* end() { return items_.data() + size_; }
    constexpr const Item* begin() const { return items_.data(); }
    constexpr const Item* end() const { return items_.data() + size_; }
    constexpr Item& operator[](int32_t index) { return items_[index]; }
    constexpr const Item& operator[](int32_t index) const { return items_[index]; }
    constexpr void clear() { size_ = 0; }

    // Null when the list is full.
    constexpr Item* add(const Item& item) { return full() ? nullptr : &(items_[size_++] = item); }

    constexpr void add_dropping_oldest(const Item& item) {
        if (full()) remove(*begin());
        add(item);
    }

    constexpr void remove(const Item& item) {
        remove_if([&](const Item& other) { return &other == &item; });
    }

    // Keeps the order of the rest.
    constexpr void remove_if(auto doomed) {
        Item* kept = begin();
        for (Item& item : *this) {
            if (doomed(item)) continue;
            if (kept != &item) *kept = item;
            ++kept;
        }
        size_ = static_cast<int32_t>(kept - begin());
    }

    constexpr auto* find(this auto& self, auto wanted) {
        auto* item = self.begin();
        while (item != self.end() && !wanted(*item)) ++item;
        return item == self.end() ? nullptr : item;
    }

    constexpr bool any(auto wanted) const { return find(wanted) != nullptr; }

    constexpr int32_t count(auto wanted) const {
        int32_t total = 0;
        for (const Item& item : *this) total += wanted(item) ? 1 : 0;
        return total;
    }

private:
    int32_t size_ = 0;
    std::array<Item, Capacity> items_{};
};

}  // namespace cartridge
