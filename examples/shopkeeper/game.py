"""A very small game: buy what you need from Marla, bring a gem out of the mine, and sell it to her.

The game owns the rules. It tells Marla what she may offer, and checks her offer again before any gold moves.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import dave

PRICES = {"rope": 10, "lantern": 25, "bread": 2}
GEAR = Counter(rope=2, lantern=1)
HELP = "Type to talk. Or: /yes or /no to her offer, /mine, /save, /load, /quit."


@dataclass(frozen=True)
class World:
    gold: int = 50
    pack: Counter[str] = field(default_factory=Counter)
    shelf: Counter[str] = field(default_factory=lambda: Counter(rope=4, lantern=1, bread=5))

    def snapshot(self) -> dict[str, object]:
        shelf = {item: {"count": count, "price": PRICES[item]} for item, count in self.shelf.items()}
        return {"gold": self.gold, "pack": dict(self.pack), "shelf": shelf}

    def menu(self) -> list[dict[str, object]]:
        offers: list[dict[str, object]] = [{"kind": "buy_gem"}] if self.pack["gem"] else []
        if self.gold and self.shelf:
            in_stock = {"item": {"choices": list(self.shelf)}}
            offers.append({"kind": "sell", "min_price": 1, "max_price": min(self.gold, 200), "arguments": in_stock})
        return offers

    def accept(self, offer: dave.Offer) -> "World":
        """Raises ValueError, with the reason, for a deal that cannot be made now."""
        price = offer.price or 0
        if offer.kind == "buy_gem":
            return World(self.gold + price, self.pack - Counter(gem=1), self.shelf)
        item, quantity = str(offer.arguments["item"]), int(offer.arguments["quantity"])
        if quantity > self.shelf[item]:
            raise ValueError(f"She has only {self.shelf[item]} {item}.")
        if price * 2 < PRICES[item] * quantity:
            raise ValueError("She thinks again: she never goes below half price.")
        goods = Counter({item: quantity})
        return World(self.gold - price, self.pack + goods, self.shelf - goods)


def talk(marla: dave.Character, world: World, line: str) -> dave.Offer | None:
    answer = marla.say(line, snapshot=world.snapshot(), offers=world.menu())
    print(f"Marla: {answer.text}")
    if offer := answer.offer:
        label = marla.mod.view("en").offers[offer.kind]
        print(label.format(price=offer.price, **offer.arguments) + "? /yes or /no")
    return offer


def explore(marla: dave.Character, world: World) -> World:
    if not world.pack >= GEAR:
        print("It is dark and steep, and you turn back.")
        marla.report("mine_failed")
        return world
    print("You leave your ropes in the shaft, and climb out with a gem.")
    marla.report("gem_found")
    return World(world.gold, world.pack - Counter(rope=2) + Counter(gem=1), world.shelf)


def play(marla: dave.Character) -> None:
    world = saved = World()
    offer = None
    marla.start_over()
    marla.checkpoint("save")
    print(HELP)
    while (line := input(f"[{world.gold} gold, {dict(world.pack)}] > ").strip()) != "/quit":
        held, offer = offer, None
        try:
            match line:
                case "/yes" if held:
                    world = world.accept(held)
                    marla.report("offer_taken", held.kind, amount=held.price)
                case "/no" if held:
                    marla.report("offer_refused", held.kind, amount=held.price)
                case "/mine":
                    world = explore(marla, world)
                case "/save":
                    saved = world
                    marla.checkpoint("save")
                case "/load":
                    world = saved
                    marla.restore("save")
                case _ if not line or line.startswith("/"):
                    print(HELP)
                    offer = held
                case _:
                    offer = talk(marla, world, line)
        except (dave.Problem, ValueError) as refusal:
            print(refusal)


if __name__ == "__main__":
    with dave.Character(Path(__file__).parent / "marla") as shopkeeper, suppress(EOFError, KeyboardInterrupt):
        play(shopkeeper)
