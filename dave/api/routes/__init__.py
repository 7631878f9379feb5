"""The endpoints, one module a resource. Each only translates between HTTP and the runtime."""

from dave.api.routes import account, campaigns, catalogue, health, keys, notebook, sessions, tokens, turns

# Routes are tried in order, so the busiest comes first.
ROUTERS = (
    turns.router,
    campaigns.router,
    notebook.router,
    catalogue.router,
    catalogue.public,
    account.router,
    sessions.router,
    tokens.router,
    keys.router,
    health.router,
)
