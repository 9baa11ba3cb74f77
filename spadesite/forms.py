from django.forms.renderers import TemplatesSetting


class SiteFormRenderer(TemplatesSetting):
    """Gives every form, allauth's included, the site's own markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
