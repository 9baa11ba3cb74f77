from django import template

from games.friends.friendships import relation
from games.players.web.bell import bell_of

register = template.Library()
register.filter("relation_to", relation)
register.filter("bell", bell_of)
