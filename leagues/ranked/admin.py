from django.contrib import admin

from leagues.ranked.models import RuleSet


@admin.register(RuleSet)
class RuleSetAdmin(admin.ModelAdmin[RuleSet]):
    list_display = ["name", "rules", "is_open", "position"]
