"""The channel layer of a production site."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

from games.live.outages import OUTAGES

logger = logging.getLogger(__name__)

Push = tuple[str, dict[str, Any]]  # a group, and its message


class _Connection(RedisSingleShardConnection):  # type: ignore[misc]
    async def _do_receiving(self) -> None:
        """Subscribing reconnects too. The library's receiver takes no lock, and would read that handshake's answers."""
        while True:
            try:
                async with self._lock:
                    await self._pubsub.connect()
                while self._pubsub.connection.is_connected:
                    self._receive_message(await self._pubsub.get_message(ignore_subscribe_messages=True, timeout=1))
            except Exception:
                logger.exception("Pushes cannot be heard")
                await asyncio.sleep(1)

    async def unsubscribe(self, channel: str) -> None:
        """If Redis goes before it has answered, both libraries would subscribe again when it came back, for good."""
        async with self._lock:
            if channel in self._subscribed_to:
                self._subscribed_to.remove(channel)
                self._pubsub.channels.pop(channel.encode(), None)
                with suppress(*OUTAGES):
                    await self._pubsub.unsubscribe(channel)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        (shard,) = layer._shards
        if not isinstance(shard, _Connection):
            layer._shards = [_Connection(shard.host, layer)]
        return layer

    async def new_channel(self, prefix: str = "specific.") -> str:
        """The library keeps the queue of a channel that it failed to open, and pages knock all through an outage."""
        layer = self._get_layer()
        channel = f"{layer.prefix}{prefix}{uuid4().hex}"
        try:
            await layer._subscribe_to_channel(channel)
        except BaseException:
            layer.channels.pop(channel, None)
            raise
        return channel

    async def send_batch(self, batch: list[Push]) -> None:
        """`group_send` waits for each answer in turn, and on a busy loop falls further and further behind."""
        layer = self._get_layer()
        (shard,) = layer._shards
        shard._ensure_redis()
        async with shard._redis.pipeline(transaction=False) as pipeline:
            for group, message in batch:
                pipeline.publish(layer._get_group_channel_name(group), self.serialize(message))
            await pipeline.execute()
