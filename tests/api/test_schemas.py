from scripts.write_schemas import FOLDER, generate


def test_the_schemas_are_those_of_the_models():
    committed = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
    assert committed == generate(), "run `make schemas`"
