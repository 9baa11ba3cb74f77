"""The baseline: a stock Channels consumer that passes each message to its group, with no database or template."""

import os

import django
from channels.generic.websocket import AsyncWebsocketConsumer

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")
django.setup()


class Echo(AsyncWebsocketConsumer):
    async def connect(self):
        self.groups = [self.scope["path"].strip("/")]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send(self.groups[0], {"type": "echo", "text": text_data})

    async def echo(self, event):
        await self.send(event["text"])


sockets = Echo.as_asgi()


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        return await sockets(scope, receive, send)
    await send({"type": "http.response.start", "status": 200})  # for whoever waits for it to start
    return await send({"type": "http.response.body", "body": b"{}"})
