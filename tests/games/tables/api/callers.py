"""A program with a token."""

from django.test import Client

from games.players.accounts.tokens import create_token


class Caller:
    def __init__(self, player=None, token=None):
        token = create_token(player, "test") if player else token
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"} if token else {})

    def get(self, route):
        return self.client.get(f"/api/v1/{route}")

    def post(self, route, body=None, **fields):
        """A `body` of text or bytes goes as it is."""
        return self.client.post(f"/api/v1/{route}", fields if body is None else body, "application/json")

    def table(self, table):
        return ok(self.get(f"tables/{table.id}"))

    def act(self, table, action, **fields):
        return self.post(f"tables/{table.id}/actions", action=action, **fields)

    def join(self, table, **fields):
        return self.post(f"tables/{table.id}/join", **fields)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()
