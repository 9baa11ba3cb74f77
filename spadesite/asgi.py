"""What daphne serves: `daphne spadesite.asgi:application`."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")
# Only the web process pools its connections: a prefork worker would rebuild the pool for every task.
os.environ.setdefault("DATABASE_POOL_SIZE", "20")
pages = get_asgi_application()  # loads the apps, which the imports below need

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.tables.timing.uptime import start_heartbeat  # noqa: E402
from spadesite.middleware.crowds import SocketsTakeTurns, TakeTurns  # noqa: E402
from spadesite.middleware.proxies import BehindProxy  # noqa: E402
from spadesite.middleware.streams import MindStreams  # noqa: E402
from spadesite.middleware.tuning import tune  # noqa: E402
from spadesite.ops.checks import refuse_if_unsafe  # noqa: E402
from spadesite.ops.lifetime import Lifetime  # noqa: E402
from spadesite.routing import sockets  # noqa: E402

refuse_if_unsafe()
site = Lifetime(BehindProxy(ProtocolTypeRouter({"http": TakeTurns(pages), "websocket": SocketsTakeTurns(sockets)})))
application = MindStreams(site)
start_heartbeat(site.is_serving)
tune()
