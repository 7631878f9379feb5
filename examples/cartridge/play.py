"""The whole fence in one loop: the cartridge exports a menu, the model proposes, and the cartridge checks again."""

from pathlib import Path

from dave import Character, Problem
from engine_bridge import Cartridge, Refused

HERE = Path(__file__).parent

with Cartridge.from_file(HERE / "lighthouse.wasm").start(oil=50) as game, Character(HERE / "keeper") as keeper:
    while (status := game.tick(10)) == "running":
        scene = game.snapshot()
        print(scene["snapshot"])
        if not (line := input("You (Enter to keep watch): ").strip()):
            continue
        try:
            answer = keeper.say(line, **scene)
        except Problem as problem:
            print(problem.detail)
            continue
        print(f"{keeper.mod.name}: {answer.text}")
        if (offer := answer.offer) and input(f"Accept {offer.kind} {offer.arguments} for {offer.price or 0}? ") == "y":
            price = {"price": offer.price} if offer.price else {}
            try:
                game.apply_offer(offer.kind, **offer.arguments, **price)
                keeper.report("offer_taken", offer.kind, amount=offer.price)
            except Refused as refusal:
                print(f"No deal: {refusal.reason}")
    print("Dawn! The light held." if status == "won" else "The lamp went out.")
