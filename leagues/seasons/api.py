from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema

