from django import template

from leagues.daily.results import third_of

register = template.Library()
register.filter("third", third_of)
