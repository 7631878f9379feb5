"""The OpenAPI document, from the routes and their models."""

from functools import cache
from typing import Any

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute

from dave.api.auth import COOKIE
from dave.api.problems import MEDIA_TYPE, ProblemDocument
from dave.api.routes import ROUTERS
from dave.api.routing import SignedInRoute

_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer"},
    "session": {"type": "apiKey", "in": "cookie", "name": COOKIE},
}
_PROBLEM = {
    "description": "A problem. Its `code` says which.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}},
}


@cache
def openapi_document() -> dict[str, Any]:
    routes = [route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute)]
    document = get_openapi(title="Dave", version="1", routes=routes, separate_input_output_schemas=False)
    for route in routes:
        for operation in (document["paths"][route.path][method.lower()] for method in route.methods or ()):
            operation["operationId"] = route.name
            operation["security"] = [{name: []} for name in _SCHEMES] if isinstance(route, SignedInRoute) else []
            # FastAPI describes its own form of validation error, which Dave never sends.
            operation["responses"].pop("422", None)
            operation["responses"] |= {"4XX": _PROBLEM, "5XX": _PROBLEM}
    components = document["components"]
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    components["schemas"]["ProblemDocument"] = ProblemDocument.model_json_schema()
    components["securitySchemes"] = _SCHEMES
    return document
