"""Writes schemas/ from the pydantic models: `make schemas`."""

import json
from pathlib import Path

from dave.api.openapi import openapi_document
from dave.api.problems import ProblemDocument
from dave.campaigns import CampaignNotebook
from dave.evals.scenarios import Suite
from dave.games.lawn.scenario import Scenario
from dave.models.catalogue import CatalogueFile
from dave.npc import Event, Language, ModFile
from dave.turn import Answer, TurnRequest

FOLDER = Path(__file__).parents[1] / "schemas"
DIALECT = "https://json-schema.org/draft/2020-12/schema"
MODELS = {
    "turn-request": TurnRequest,
    "answer": Answer,
    "problem": ProblemDocument,
    "notebook": CampaignNotebook,
    "event": Event,
    "mod": ModFile,
    "mod-language": Language,
    "catalogue": CatalogueFile,
    "eval-suite": Suite,
    "lawn-scenario": Scenario,
}


def generate() -> dict[str, str]:
    """The text of each file, by its name."""
    documents = {
        f"{name}.schema.json": {"$schema": DIALECT, **model.model_json_schema()} for name, model in MODELS.items()
    }
    documents["openapi.json"] = openapi_document()
    return {name: json.dumps(document, indent=2, ensure_ascii=False) + "\n" for name, document in documents.items()}


if __name__ == "__main__":
    for name, text in generate().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
